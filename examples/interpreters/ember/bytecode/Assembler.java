package ember.bytecode;

import java.util.ArrayList;
import java.util.List;

/** Collects instructions, resolves their labels, and finds how high the stack gets. */
final class Assembler {
    static final class Label {
        private int pc;
    }

    private record Instruction(byte opcode, int number, Label destination, Object object, Label handler) {}

    /** Where errors in the next instructions go, if anywhere. */
    Label handler;

    private final List<Instruction> instructions = new ArrayList<>();
    private int height;
    private int stackSize;

    /** {@code growth} is what the instruction adds to the height of the stack. */
    void emit(byte opcode, int growth, int number, Object object) {
        instructions.add(new Instruction(opcode, number, null, object, handler));
        grow(growth);
    }

    void jump(byte opcode, int growth, Label destination, Object object) {
        instructions.add(new Instruction(opcode, 0, destination, object, handler));
        grow(growth);
    }

    void grow(int growth) {
        height += growth;
        stackSize = Math.max(stackSize, height);
    }

    /** Returns the label's position. */
    int bind(Label label) {
        return label.pc = instructions.size();
    }

    Bytecode finish() {
        int length = instructions.size();
        Bytecode code = new Bytecode(new byte[length], new int[length], new Object[length], new int[length], stackSize);
        for (int pc = 0; pc < length; pc++) {
            Instruction instruction = instructions.get(pc);
            code.opcodes()[pc] = instruction.opcode;
            code.numbers()[pc] = instruction.destination == null ? instruction.number : instruction.destination.pc;
            code.objects()[pc] = instruction.object;
            code.handlers()[pc] = instruction.handler == null ? Bytecode.NO_HANDLER : instruction.handler.pc;
        }
        return code;
    }
}
