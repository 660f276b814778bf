package ember.tree;

import ember.runtime.GuestRoutine;
import ember.runtime.Unwind;
import jkiln.jit.CallTarget;
import jkiln.jit.Directives;

/**
 * A {@code while} loop. Compiled code is only entered by a call, so a function that is called once would stay in the
 * interpreter. Therefore the loop is a call target too, and goes on there as soon as that is compiled.
 */
final class Loop extends CallTarget implements Statement {
    private final GuestRoutine owner;
    private final Condition condition;
    private final Statement body;
    private final int line;

    Loop(GuestRoutine owner, Condition condition, Statement body, int line) {
        this.owner = owner;
        this.condition = condition;
        this.body = body;
        this.line = line;
    }

    @Override
    public void run(Object[] frame) {
        while (condition.test(frame)) {
            body.run(frame);
            if (!Directives.inCompiledCode()) {
                if (owner.countIteration(this) && (Boolean) call(frame)) {
                    return;
                }
            }
        }
    }

    /** The arguments are the frame. Returns whether the loop has ended. */
    @Override
    protected Object execute(Object[] frame) {
        Object[] copy = owner.copyOf(frame);
        try {
            boolean hasEnded = runWhileCompiled(copy);
            owner.copy(copy, frame);
            return hasEnded;
        } catch (Unwind unwind) {
            owner.copy(copy, frame);
            throw unwind;
        }
    }

    /** After a deoptimization this gives the loop back, so that it can enter newer code. */
    private boolean runWhileCompiled(Object[] frame) {
        while (condition.test(frame)) {
            body.run(frame);
            if (!Directives.inCompiledCode()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public String toString() {
        return "loop in line " + line;
    }
}
