package ember.tree;

import ember.runtime.*;
import jkiln.jit.CompilationFinal;
import jkiln.jit.ExplodeLoop;

/** A node that has no value. {@link Loop} is one too. */
interface Statement {
    void run(Object[] frame);

    record Block(@CompilationFinal(dimensions = 1) Statement[] statements) implements Statement {
        @ExplodeLoop
        public void run(Object[] frame) {
            for (Statement statement : statements) {
                statement.run(frame);
            }
        }
    }

    record Evaluate(Expression expression) implements Statement {
        public void run(Object[] frame) {
            expression.evaluate(frame);
        }
    }

    record WriteSlot(int slot, Expression value) implements Statement {
        public void run(Object[] frame) {
            frame[slot] = value.evaluate(frame);
        }
    }

    record WriteCell(int slot, Expression value) implements Statement {
        public void run(Object[] frame) {
            ((Cell) frame[slot]).value = value.evaluate(frame);
        }
    }

    record WriteGlobal(Global global, Expression value) implements Statement {
        public void run(Object[] frame) {
            global.write(value.evaluate(frame));
        }
    }

    record WriteField(FieldSite site, Expression object, Expression value) implements Statement {
        public void run(Object[] frame) {
            site.write(object.evaluate(frame), value.evaluate(frame));
        }
    }

    record WriteElement(ElementSite site, Expression array, Expression index, Expression value) implements Statement {
        public void run(Object[] frame) {
            site.write(array.evaluate(frame), index.evaluate(frame), value.evaluate(frame));
        }
    }

    record If(Condition condition, Statement then, Statement otherwise) implements Statement {
        public void run(Object[] frame) {
            // One call on a choice of nodes would have a receiver that is not constant.
            if (condition.test(frame)) {
                then.run(frame);
            } else {
                otherwise.run(frame);
            }
        }
    }

    record Leave(Jump jump) implements Statement {
        public void run(Object[] frame) {
            throw jump;
        }
    }

    record CatchBreak(Statement loop) implements Statement {
        public void run(Object[] frame) {
            try {
                loop.run(frame);
            } catch (Jump.Break _) {
                // The loop is over.
            }
        }
    }

    record CatchReturn(Statement body) implements Statement {
        public void run(Object[] frame) {
            try {
                body.run(frame);
            } catch (Jump.Return _) {
                // The result is in its slot.
            }
        }
    }

    record Throw(Expression value, int line) implements Statement {
        public void run(Object[] frame) {
            throw new GuestError(value.evaluate(frame), line);
        }
    }

    record Try(Statement body, int slot, boolean isCaptured, Statement handler) implements Statement {
        public void run(Object[] frame) {
            try {
                body.run(frame);
            } catch (GuestError error) {
                frame[slot] = isCaptured ? new Cell(error.value) : error.value;
                handler.run(frame);
            }
        }
    }
}
