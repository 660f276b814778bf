package ember.runtime;

import ember.syntax.Ast.Relation;
import jkiln.jit.Boundary;

/** Numbers and strings have an order. Any other value is equal only to itself. */
public final class ComparisonSite extends BinarySite {
    private final Relation relation;

    public ComparisonSite(Relation relation, int line) {
        super(line);
        this.relation = relation;
    }

    public boolean test(Object left, Object right) {
        if (hasSeen(INTEGERS) && left instanceof Long a && right instanceof Long b) {
            return onIntegers(a, b);
        } else if (hasSeen(DOUBLES) && left instanceof Double a && right instanceof Double b) {
            return onDoubles(a, b);
        } else if (hasSeen(INTEGER_AND_DOUBLE) && left instanceof Long a && right instanceof Double b) {
            return onDoubles(a, b);
        } else if (hasSeen(DOUBLE_AND_INTEGER) && left instanceof Double a && right instanceof Long b) {
            return onDoubles(a, b);
        }
        learn(left, right);
        if (testsEquality() && (left == null || right == null)) {
            return (left == null && right == null) == (relation == Relation.EQUAL);
        }
        return onAnything(left, right);
    }

    private boolean testsEquality() {
        return relation == Relation.EQUAL || relation == Relation.NOT_EQUAL;
    }

    private boolean onIntegers(long a, long b) {
        return switch (relation) {
            case EQUAL -> a == b;
            case NOT_EQUAL -> a != b;
            case LESS -> a < b;
            case AT_MOST -> a <= b;
            case GREATER -> a > b;
            case AT_LEAST -> a >= b;
        };
    }

    private boolean onDoubles(double a, double b) {
        return switch (relation) {
            case EQUAL -> a == b;
            case NOT_EQUAL -> a != b;
            case LESS -> a < b;
            case AT_MOST -> a <= b;
            case GREATER -> a > b;
            case AT_LEAST -> a >= b;
        };
    }

    @Boundary
    private boolean onAnything(Object left, Object right) {
        if (left instanceof Long a && right instanceof Long b) {
            return onIntegers(a, b);
        } else if (left instanceof Number a && right instanceof Number b) {
            return onDoubles(a.doubleValue(), b.doubleValue());
        } else if (left instanceof String a && right instanceof String b) {
            return onIntegers(a.compareTo(b), 0);
        } else if (testsEquality()) {
            boolean areEqual = left instanceof Boolean truth ? truth.equals(right) : left == right;
            return areEqual == (relation == Relation.EQUAL);
        }
        throw needsNumbers(left, right);
    }
}
