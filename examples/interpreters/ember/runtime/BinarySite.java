package ember.runtime;

import jkiln.jit.Directives;

/** An operation on two values, which is fast if both are numbers. */
abstract class BinarySite extends Site {
    static final int INTEGERS = 1, DOUBLES = 2, INTEGER_AND_DOUBLE = 4, DOUBLE_AND_INTEGER = 8, OTHERS = 16;

    BinarySite(int line) {
        super(line);
    }

    /** Records operands that no fast path has taken. A site that has seen others is general, and learns no more. */
    final void learn(Object left, Object right) {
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
