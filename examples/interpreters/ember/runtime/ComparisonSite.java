package ember.runtime;

import ember.syntax.Ast.Relation;
import jkiln.jit.Directives;

/** Numbers and strings have an order. Any other value is equal only to itself. */
public final class ComparisonSite extends BinarySite {
    private final Relation relation;

    public ComparisonSite(Relation relation, int line) {
        super(line);
        this.relation = relation;
    }

    /** Each result is one of the two constant boxes, so compiled code branches without making one. */
    public boolean test(Object left, Object right) {
        return apply(left, right) == Boolean.TRUE;
    }

    @Override
    boolean suitsIntegers(long a, long b) {
        return true;
    }

    @Override
    Object onIntegers(long a, long b) {
        return holds(a < b, a == b, a > b);
    }

    @Override
    Object onDoubles(double a, double b) {
        return holds(a < b, a == b, a > b);
    }

    @Override
    Object onOthers(Object left, Object right) {
        if (left instanceof String a && right instanceof String b) {
            return onIntegers(a.compareTo(b), 0);
        } else if (relation == Relation.EQUAL || relation == Relation.NOT_EQUAL) {
            return holds(false, left instanceof Boolean truth ? truth.equals(right) : left == right, false);
        }
        Directives.deoptimize();
        throw needsNumbers(left, right);
    }

    private boolean holds(boolean isLess, boolean isEqual, boolean isGreater) {
        return switch (relation) {
            case EQUAL -> isEqual;
            case NOT_EQUAL -> !isEqual;
            case LESS -> isLess;
            case AT_MOST -> isLess || isEqual;
            case GREATER -> isGreater;
            case AT_LEAST -> isGreater || isEqual;
        };
    }
}
