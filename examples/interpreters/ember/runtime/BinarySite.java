package ember.runtime;

import jkiln.jit.Boundary;
import jkiln.jit.Directives;

/** An operation on two values, which is fast if both are numbers. */
public abstract class BinarySite extends Site {
    private static final int INTEGERS = 1, DOUBLES = 2, INTEGER_AND_DOUBLE = 4, DOUBLE_AND_INTEGER = 8, OTHERS = 16;

    BinarySite(int line) {
        super(line);
    }

    public final Object apply(Object left, Object right) {
        if (hasSeen(INTEGERS) && left instanceof Long a && right instanceof Long b && suitsIntegers(a, b)) {
            return onIntegers(a, b);
        } else if (hasSeen(DOUBLES) && left instanceof Double a && right instanceof Double b) {
            return onDoubles(a, b);
        } else if (hasSeen(INTEGER_AND_DOUBLE) && left instanceof Long a && right instanceof Double b) {
            return onDoubles(a, b);
        } else if (hasSeen(DOUBLE_AND_INTEGER) && left instanceof Double a && right instanceof Long b) {
            return onDoubles(a, b);
        }
        learn(left, right);
        return left instanceof Number a && right instanceof Number b ? onNumbers(a, b) : onOthers(left, right);
    }

    /** Where this says no, the integers are taken as doubles. */
    abstract boolean suitsIntegers(long a, long b);

    abstract Object onIntegers(long a, long b);

    abstract Object onDoubles(double a, double b);

    abstract Object onOthers(Object left, Object right);

    @Boundary
    private Object onNumbers(Number left, Number right) {
        if (left instanceof Long a && right instanceof Long b && suitsIntegers(a, b)) {
            return onIntegers(a, b);
        }
        return onDoubles(left.doubleValue(), right.doubleValue());
    }

    /** Records operands that no fast path has taken. A site that has seen others is general, and learns no more. */
    private void learn(Object left, Object right) {
        if (!hasSeen(OTHERS)) {
            Directives.deoptimizeAndInvalidate();
            int kind = kindOf(left, right);
            // Integers come here a second time if their result is no integer.
            see(hasSeen(kind) ? OTHERS : kind);
        }
    }

    private static int kindOf(Object left, Object right) {
        if (!(left instanceof Number && right instanceof Number)) {
            return OTHERS;
        } else if (left instanceof Long) {
            return right instanceof Long ? INTEGERS : INTEGER_AND_DOUBLE;
        }
        return right instanceof Long ? DOUBLE_AND_INTEGER : DOUBLES;
    }

    final GuestError needsNumbers(Object left, Object right) {
        return GuestError.expected("a number", left instanceof Number ? right : left, line);
    }
}
