import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;

/** {@code Plain WORKLOAD STEPS} times the Java that does what the Ember program of that name does, without overflow checks. */
public class Plain {
    public static void main(String[] args) {
        long steps = Long.parseLong(args[1]);
        Timing.report(() -> switch (args[0]) {
            case "integers" -> integers(steps);
            case "doubles" -> doubles(steps);
            case "calls" -> calls(steps);
            case "objects" -> objects(steps);
            case "closures" -> closures(steps);
            case "arrays" -> arrays((int) steps);
            default -> throw new IllegalArgumentException("there is no workload " + args[0]);
        });
    }

    static long integers(long steps) {
        long state = 1;
        long sum = 0;
        for (long step = 0; step < steps; step++) {
            state = (state * 31 + step) % 1000003;
            if (state % 3 == 0) {
                sum += state;
            }
        }
        return sum;
    }

    static double doubles(long steps) {
        double x = 0;
        double y = 0;
        long step = 0;
        for (; step < steps && x * x + y * y < 4.0; step++) {
            double nextX = x * x - y * y - 0.12;
            y = 2.0 * x * y + 0.74;
            x = nextX;
        }
        return x + y + step;
    }

    static long fibonacci(long n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    static long calls(long steps) {
        long sum = 0;
        for (long step = 0; step < steps; step += 20000) {
            sum += fibonacci(20);
        }
        return sum;
    }

    record Vector(long x, long y) {
        Vector plus(Vector other) {
            return new Vector(x + other.x, y + other.y);
        }

        long dot(Vector other) {
            return x * other.x + y * other.y;
        }
    }

    static final class Totals {
        long sum;
    }

    static long objects(long steps) {
        Totals totals = new Totals();
        Vector offset = new Vector(3, 4);
        for (long step = 0; step < steps; step++) {
            totals.sum = (totals.sum + new Vector(step, step % 7).plus(offset).dot(offset)) % 1000003;
        }
        return totals.sum;
    }

    static void times(long count, LongConsumer action) {
        for (long index = 0; index < count; index++) {
            action.accept(index);
        }
    }

    static LongUnaryOperator adder(long amount) {
        return value -> value + amount;
    }

    static long closures(long steps) {
        Totals totals = new Totals();
        times(steps, step -> totals.sum = adder(step).applyAsLong(totals.sum) % 1000003);
        return totals.sum;
    }

    static long arrays(int limit) {
        long[] marks = new long[limit];
        long primes = 0;
        for (int number = 2; number < limit; number++) {
            if (marks[number] == 0) {
                primes++;
                for (long multiple = (long) number * number; multiple < limit; multiple += number) {
                    marks[(int) multiple] = 1;
                }
            }
        }
        return primes;
    }
}
