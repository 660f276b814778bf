package ember.runtime;

import ember.syntax.Ast.Operator;
import jkiln.jit.Boundary;

/** Integers that overflow give a double, and {@code +} joins a string with any value. */
public final class ArithmeticSite extends BinarySite {
    private final Operator operator;

    public ArithmeticSite(Operator operator, int line) {
        super(line);
        this.operator = operator;
    }

    public Object apply(Object left, Object right) {
        if (hasSeen(INTEGERS) && left instanceof Long a && right instanceof Long b && givesInteger(a, b)) {
            return onIntegers(a, b);
        } else if (hasSeen(DOUBLES) && left instanceof Double a && right instanceof Double b) {
            return onDoubles(a, b);
        } else if (hasSeen(INTEGER_AND_DOUBLE) && left instanceof Long a && right instanceof Double b) {
            return onDoubles(a, b);
        } else if (hasSeen(DOUBLE_AND_INTEGER) && left instanceof Double a && right instanceof Long b) {
            return onDoubles(a, b);
        }
        learn(left, right);
        return onAnything(left, right);
    }

    private boolean givesInteger(long a, long b) {
        return switch (operator) {
            case ADD -> ((a ^ (a + b)) & (b ^ (a + b))) >= 0;
            case SUBTRACT -> ((a ^ b) & (a ^ (a - b))) >= 0;
            case MULTIPLY -> Math.multiplyHigh(a, b) == (a * b) >> 63;
            case DIVIDE -> b != 0 && (b != -1 || a != Long.MIN_VALUE);
            case REMAINDER -> b != 0;
        };
    }

    private long onIntegers(long a, long b) {
        return switch (operator) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case REMAINDER -> a % b;
        };
    }

    private double onDoubles(double a, double b) {
        return switch (operator) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case REMAINDER -> a % b;
        };
    }

    @Boundary
    private Object onAnything(Object left, Object right) {
        if (left instanceof Long a && right instanceof Long b) {
            if (givesInteger(a, b)) {
                return onIntegers(a, b);
            } else if (b == 0) {
                throw new GuestError("division by zero", line);
            }
        }
        if (left instanceof Number a && right instanceof Number b) {
            return onDoubles(a.doubleValue(), b.doubleValue());
        } else if (operator == Operator.ADD && (left instanceof String || right instanceof String)) {
            return Values.show(left) + Values.show(right);
        }
        throw needsNumbers(left, right);
    }
}
