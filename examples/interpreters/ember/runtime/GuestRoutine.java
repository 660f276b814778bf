package ember.runtime;

import ember.syntax.Ast;
import jkiln.jit.CallTarget;
import jkiln.jit.CompilationFinal;
import jkiln.jit.ExplodeLoop;

/**
 * A function of the guest program. Its frame is an array whose length and indices are constant to the compiler, and
 * which is never stored anywhere. So compiled code has no such array, and no boxes for the numbers in it.
 */
public abstract class GuestRoutine extends Routine {
    /** What a run of a compiled loop counts as, since that reports nothing. */
    private static final int ITERATIONS_PER_HANDOVER = 1000;

    @CompilationFinal(dimensions = 1)
    private final boolean[] capturedParameters;

    @CompilationFinal(dimensions = 1)
    private final Ast.Capture[] captures;

    private final int frameSize;

    protected GuestRoutine(Ast.Function function, int extraSlots) {
        super(function.name(), function.parameters().size());
        capturedParameters = new boolean[arity];
        for (int index = 0; index < arity; index++) {
            capturedParameters[index] = function.parameters().get(index).isCaptured();
        }
        captures = function.captures().toArray(new Ast.Capture[0]);
        frameSize = function.slots() + extraSlots;
    }

    @ExplodeLoop
    public final Closure closeOver(Object[] outerFrame) {
        Cell[] cells = new Cell[captures.length];
        for (int index = 0; index < captures.length; index++) {
            cells[index] = (Cell) outerFrame[captures[index].outer()];
        }
        return new Closure(this, cells);
    }

    @ExplodeLoop
    protected final Object[] newFrame(Object[] args) {
        Object[] frame = new Object[frameSize];
        for (int index = 0; index < arity; index++) {
            frame[index] = capturedParameters[index] ? new Cell(args[1 + index]) : args[1 + index];
        }
        for (int index = 0; index < captures.length; index++) {
            frame[captures[index].inner()] = ((Closure) args[0]).cells()[index];
        }
        return frame;
    }

    /** Makes this function and the target for one of its loops hotter. Returns whether that target is compiled. */
    public final boolean countIteration(CallTarget loop) {
        loop.reportLoop(1);
        reportLoop(loop.isCompiled() ? ITERATIONS_PER_HANDOVER : 1);
        return loop.isCompiled();
    }

    /** A loop that is compiled on its own works on a copy, since the original frame is a real array. */
    public final Object[] copyOf(Object[] frame) {
        Object[] copy = new Object[frameSize];
        copy(frame, copy);
        return copy;
    }

    /** {@code System.arraycopy} would need real arrays. */
    @ExplodeLoop
    public final void copy(Object[] from, Object[] to) {
        for (int slot = 0; slot < frameSize; slot++) {
            to[slot] = from[slot];
        }
    }
}
