package ember.runtime;

import ember.syntax.Ast.Operator;
import jkiln.jit.Boundary;
import jkiln.jit.Directives;

/** Integers that overflow give a double, and {@code +} joins a string with any value. */
public final class ArithmeticSite extends BinarySite {
    private final Operator operator;

    public ArithmeticSite(Operator operator, int line) {
        super(line);
        this.operator = operator;
    }

    @Override
    boolean suitsIntegers(long a, long b) {
        return switch (operator) {
            case ADD -> ((a ^ (a + b)) & (b ^ (a + b))) >= 0;
            case SUBTRACT -> ((a ^ b) & (a ^ (a - b))) >= 0;
            case MULTIPLY -> Math.multiplyHigh(a, b) == (a * b) >> 63;
            case DIVIDE -> b != -1 || a != Long.MIN_VALUE;
            case REMAINDER -> true;
        };
    }

    @Override
    Object onIntegers(long a, long b) {
        return switch (operator) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / divisor(b);
            case REMAINDER -> a % divisor(b);
        };
    }

    @Override
    Object onDoubles(double a, double b) {
        return switch (operator) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case REMAINDER -> a % b;
        };
    }

    @Override
    @Boundary
    Object onOthers(Object left, Object right) {
        if (operator == Operator.ADD && (left instanceof String || right instanceof String)) {
            return Values.show(left) + Values.show(right);
        }
        throw needsNumbers(left, right);
    }

    private long divisor(long value) {
        if (value == 0) {
            Directives.deoptimize();
            throw new GuestError("division by zero", line);
        }
        return value;
    }
}
