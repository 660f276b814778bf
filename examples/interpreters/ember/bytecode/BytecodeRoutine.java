package ember.bytecode;

import static ember.bytecode.Opcodes.*;

import ember.runtime.*;
import ember.syntax.Ast;
import jkiln.jit.Directives;
import jkiln.jit.ExplodeLoop;

/** A function that the bytecode interpreter runs. Its stack lies in the frame, above the variables. */
public final class BytecodeRoutine extends GuestRoutine {
    private final Bytecode code;
    private final int stackBase;

    private BytecodeRoutine(Ast.Function function, Bytecode code) {
        super(function, code.stackSize());
        this.code = code;
        stackBase = function.slots();
    }

    public static BytecodeRoutine of(Ast.Function function, Environment environment) {
        BytecodeRoutine routine = new BytecodeRoutine(function, BytecodeCompiler.compile(function, environment));
        for (Object operand : routine.code.objects()) {
            if (operand instanceof LoopEntry entry) {
                entry.owner = routine;
            }
        }
        environment.routines.add(routine);
        return routine;
    }

    @Override
    protected Object execute(Object[] args) {
        Object[] frame = newFrame(args);
        Object result = interpret(frame, 0);
        while (result instanceof LoopEntry entry) {
            // Compiled code never gets here. Saying so keeps the frame from escaping.
            Directives.deoptimize();
            result = entry.call(frame);
        }
        return result;
    }

    /**
     * Returns the function's result, or a compiled {@link LoopEntry} that should go on with the frame.
     *
     * <p>{@code pc} and {@code top} are constants at the start of each iteration, so the compiler makes one copy of
     * the loop's body for each instruction. That is why the two ways of a branch each {@code continue} on their own.
     */
    @ExplodeLoop(merge = true)
    Object interpret(Object[] frame, int pc) {
        int top = stackBase;
        while (true) {
            int number = code.numbers()[pc];
            Object object = code.objects()[pc];
            try {
                switch (code.opcodes()[pc]) {
                    case CONSTANT -> frame[top++] = object;
                    case POP -> take(frame, --top);
                    case READ_SLOT -> frame[top++] = frame[number];
                    case WRITE_SLOT -> frame[number] = take(frame, --top);
                    case READ_CELL -> frame[top++] = ((Cell) frame[number]).value;
                    case WRITE_CELL -> ((Cell) frame[number]).value = take(frame, --top);
                    case READ_GLOBAL -> frame[top++] = ((Global) object).read(number);
                    case WRITE_GLOBAL -> ((Global) object).write(take(frame, --top));
                    case READ_FIELD -> frame[top - 1] = ((FieldSite) object).read(frame[top - 1]);
                    case WRITE_FIELD -> {
                        top -= 2;
                        ((FieldSite) object).write(take(frame, top), take(frame, top + 1));
                    }
                    case READ_ELEMENT -> {
                        top--;
                        frame[top - 1] = ((ElementSite) object).read(frame[top - 1], take(frame, top));
                    }
                    case WRITE_ELEMENT -> {
                        top -= 3;
                        ((ElementSite) object).write(take(frame, top), take(frame, top + 1), take(frame, top + 2));
                    }
                    case ARITHMETIC -> {
                        top--;
                        frame[top - 1] = ((ArithmeticSite) object).apply(frame[top - 1], take(frame, top));
                    }
                    case CALL -> {
                        top -= number;
                        frame[top] = ((CallSite) object).call(frame[top], takeAll(frame, top, number));
                        top++;
                    }
                    case NEW_CELL -> frame[top - 1] = new Cell(frame[top - 1]);
                    case NEW_CLOSURE -> frame[top++] = ((GuestRoutine) object).closeOver(frame);
                    case NEW_ARRAY -> {
                        top -= number;
                        frame[top] = GuestArray.of(takeAll(frame, top, number));
                        top++;
                    }
                    case NEW_OBJECT -> {
                        top -= number;
                        frame[top] = new GuestObject((Shape) object, takeAll(frame, top, number));
                        top++;
                    }
                    case JUMP -> {
                        pc = number;
                        continue;
                    }
                    case JUMP_UNLESS_TRUE -> {
                        if (!Values.isTrue(take(frame, --top), (Integer) object)) {
                            pc = number;
                            continue;
                        }
                    }
                    case JUMP_UNLESS_RELATED -> {
                        top -= 2;
                        if (!((ComparisonSite) object).test(take(frame, top), take(frame, top + 1))) {
                            pc = number;
                            continue;
                        }
                    }
                    case REPEAT -> {
                        if (!Directives.inCompiledCode() && countIteration((LoopEntry) object)) {
                            return object;
                        }
                        pc = number;
                        continue;
                    }
                    case RETURN -> {
                        return frame[stackBase];
                    }
                    case THROW -> throw new GuestError(take(frame, --top), number);
                    default -> throw new IllegalStateException("there is no such opcode");
                }
                pc++;
            } catch (GuestError error) {
                pc = code.handlers()[pc];
                if (pc == Bytecode.NO_HANDLER) {
                    throw error;
                }
                takeAll(frame, stackBase, code.stackSize());
                frame[stackBase] = error.value;
                top = stackBase + 1;
            }
        }
    }

    /** Clears the slot, since compiled code would have to keep a stale value for the case that it deoptimizes. */
    private static Object take(Object[] frame, int slot) {
        Object value = frame[slot];
        frame[slot] = null;
        return value;
    }

    @ExplodeLoop
    private static Object[] takeAll(Object[] frame, int first, int count) {
        Object[] values = new Object[count];
        for (int index = 0; index < count; index++) {
            values[index] = take(frame, first + index);
        }
        return values;
    }
}
