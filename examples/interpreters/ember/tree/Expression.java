package ember.tree;

import ember.runtime.*;
import jkiln.jit.CompilationFinal;
import jkiln.jit.ExplodeLoop;

/** A node's children are in final fields, so the compiler inlines a whole tree. Its sites do the specializing. */
interface Expression {
    Object evaluate(Object[] frame);

    /** Leaves the first elements empty. */
    @ExplodeLoop
    private static Object[] evaluateAll(Expression[] expressions, int first, Object[] frame) {
        Object[] values = new Object[first + expressions.length];
        for (int index = 0; index < expressions.length; index++) {
            values[first + index] = expressions[index].evaluate(frame);
        }
        return values;
    }

    record Constant(Object value) implements Expression {
        public Object evaluate(Object[] frame) {
            return value;
        }
    }

    record ReadSlot(int slot) implements Expression {
        public Object evaluate(Object[] frame) {
            return frame[slot];
        }
    }

    record ReadCell(int slot) implements Expression {
        public Object evaluate(Object[] frame) {
            return ((Cell) frame[slot]).value;
        }
    }

    record ReadGlobal(Global global, int line) implements Expression {
        public Object evaluate(Object[] frame) {
            return global.read(line);
        }
    }

    record ReadField(FieldSite site, Expression object) implements Expression {
        public Object evaluate(Object[] frame) {
            return site.read(object.evaluate(frame));
        }
    }

    record ReadElement(ElementSite site, Expression array, Expression index) implements Expression {
        public Object evaluate(Object[] frame) {
            return site.read(array.evaluate(frame), index.evaluate(frame));
        }
    }

    record Arithmetic(ArithmeticSite site, Expression left, Expression right) implements Expression {
        public Object evaluate(Object[] frame) {
            return site.apply(left.evaluate(frame), right.evaluate(frame));
        }
    }

    record Call(CallSite site, Expression callee, @CompilationFinal(dimensions = 1) Expression[] arguments)
            implements Expression {
        public Object evaluate(Object[] frame) {
            Object function = callee.evaluate(frame);
            Object[] args = evaluateAll(arguments, 1, frame);
            args[0] = function;
            return site.call(function, args);
        }
    }

    record NewCell(Expression value) implements Expression {
        public Object evaluate(Object[] frame) {
            return new Cell(value.evaluate(frame));
        }
    }

    record NewClosure(GuestRoutine routine) implements Expression {
        public Object evaluate(Object[] frame) {
            return routine.closeOver(frame);
        }
    }

    record NewArray(@CompilationFinal(dimensions = 1) Expression[] elements) implements Expression {
        public Object evaluate(Object[] frame) {
            return GuestArray.of(evaluateAll(elements, 0, frame));
        }
    }

    record NewObject(Shape shape, @CompilationFinal(dimensions = 1) Expression[] values) implements Expression {
        public Object evaluate(Object[] frame) {
            return new GuestObject(shape, evaluateAll(values, 0, frame));
        }
    }
}
