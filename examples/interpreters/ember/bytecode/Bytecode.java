package ember.bytecode;

import jkiln.jit.CompilationFinal;

/**
 * A function's instructions. Each array has an element for each instruction.
 *
 * @param handlers where an error in the instruction goes on, or {@link #NO_HANDLER}
 */
record Bytecode(
        @CompilationFinal(dimensions = 1) byte[] opcodes,
        @CompilationFinal(dimensions = 1) int[] numbers,
        @CompilationFinal(dimensions = 1) Object[] objects,
        @CompilationFinal(dimensions = 1) int[] handlers,
        int stackSize) {
    static final int NO_HANDLER = -1;
}
