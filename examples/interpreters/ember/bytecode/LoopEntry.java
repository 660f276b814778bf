package ember.bytecode;

import jkiln.jit.CallTarget;
import jkiln.jit.CompilationFinal;
import jkiln.jit.Directives;

/** The rest of a function, from the start of one of its loops. A long loop goes on here once this is compiled. */
final class LoopEntry extends CallTarget {
    /** It is set once, before anything runs. */
    @CompilationFinal
    BytecodeRoutine owner;

    private final int pc;
    private final int line;

    LoopEntry(int pc, int line) {
        this.pc = pc;
        this.line = line;
    }

    /** The arguments are the frame. Returns what {@link BytecodeRoutine#interpret} does. */
    @Override
    protected Object execute(Object[] frame) {
        Object[] copy = owner.copyOf(frame);
        Object result = owner.interpret(copy, pc);
        if (result instanceof LoopEntry) {
            Directives.deoptimize();
            owner.copy(copy, frame);
        }
        return result;
    }

    @Override
    public String toString() {
        return "loop in line " + line;
    }
}
