import java.util.*;
import java.util.function.IntUnaryOperator;

/** Shapes of code that guards, clones, partial inlining and partial escape analysis rewrite. */
public class Main {
    static final class Cell {
        int value;
        Cell next;

        Cell(int value, Cell next) {
            this.value = value;
            this.next = next;
        }
    }

    record Vector(double x, long y) {
        Vector plus(Vector other) {
            return new Vector(x + other.x, y + other.y);
        }
    }

    record Key(int number) {}

    static class Base {
        int kind() {
            return 1;
        }
    }

    static class Derived extends Base {
        int kind() {
            return 2;
        }
    }

    static Object kept;
    static String lazy;

    public static void main(String[] arguments) {
        int[] values = new Random(arguments.length).ints(3000, -140, 140).toArray();
        values[7] = Integer.MIN_VALUE;
        values[8] = Integer.MAX_VALUE;
        values[9] = 1_000_003;
        List<IntUnaryOperator> cases = List.of(Main::gaps, Main::extremes, Main::escapes, Main::escapesInALoop, Main::merges,
                Main::boxes, Main::ignoredFailures, Main::stores, Main::classes, Main::lazyLength);
        for (IntUnaryOperator each : cases) {
            long sum = 0;
            for (int value : values) {
                sum = sum * 31 + each.applyAsInt(value);
            }
            System.out.println(sum);
        }
        clones(values);
    }

    static int gaps(int n) {
        return switch (n) {
            case -130 -> 1;
            case -9, -7 -> 2;
            case -6 -> 3;
            case -1 -> 4;
            case 2, 3 -> 5;
            case 20 -> 6;
            case 70 -> 7;
            case 100, 101 -> 8;
            case 103, 106, 107 -> n;
            case 1_000_003 -> 9;
            default -> 0;
        };
    }

    static int extremes(int n) {
        return switch (n) {
            case Integer.MIN_VALUE -> 1;
            case Integer.MIN_VALUE + 1, Integer.MIN_VALUE + 3, Integer.MIN_VALUE + 4 -> 2;
            case Integer.MAX_VALUE - 4, Integer.MAX_VALUE - 2, Integer.MAX_VALUE - 1 -> 3;
            case Integer.MAX_VALUE -> 4;
            default -> 5;
        };
    }

    static int escapes(int n) {
        Cell inner = new Cell(n, null), outer = new Cell(n + 1, inner);
        inner.value *= 3;
        if (n == 17) {
            kept = outer;
            outer.next.value++;
            return ((Cell) kept).next == inner ? inner.value : -1;
        }
        if (n == 18) {
            kept = inner;
        }
        inner.value += 5;
        return kept == inner ? ((Cell) kept).value : outer.value + outer.next.value;
    }

    static int escapesInALoop(int n) {
        Cell cell = new Cell(0, null);
        int same = 0;
        for (int i = 0; i < 6; i++) {
            cell.value += i;
            same += kept == cell ? ((Cell) kept).value : 0;
            if (i == n) {
                kept = cell;
            }
        }
        return same + cell.value;
    }

    static int merges(int n) {
        Vector sum = new Vector(0, n), previous = sum;
        Cell mutable = new Cell(n, null), chosen = n > 0 ? mutable : new Cell(1, null);
        for (int i = 0; i < (n & 7); i++) {
            previous = sum;
            sum = sum.plus(i % 2 == 0 ? new Vector(0.5, i) : previous);
            mutable.value++;
        }
        return (int) (sum.x() * 2 + sum.y() - previous.y()) + chosen.value;
    }

    static int boxes(int n) {
        Long total = 0L;
        for (int i = 0; i < (n & 15); i++) {
            total += i * 100;
        }
        Integer box = n * 1000;
        if (n == 5) {
            kept = box;
            return kept == box ? 1 : 2;
        }
        return total.intValue() + box;
    }

    static int ignoredFailures(int n) {
        Object[] objects = {"text", null, 3};
        int steps = 0;
        try {
            try {
                steps += 100 / (n % 5);
                steps += ((String) objects[n % 4]).length();
            } catch (ArithmeticException | ClassCastException ignored) {
                steps += 1000;
            } catch (NullPointerException seen) {
                steps += seen.getStackTrace()[0].getLineNumber();
            } finally {
                steps *= 3;
            }
        } catch (IndexOutOfBoundsException ignored) {
            steps -= 7;
        }
        return steps;
    }

    static int stores(int n) {
        Object[][] arrays = {new Object[1], new String[1], new Base[1], new Derived[1]};
        Object[] objects = {"text", null, new Base(), new Derived()};
        try {
            arrays[n & 3][0] = objects[n >> 2 & 3];
            if (arrays[n & 3] instanceof Base[] bases) {
                bases[0] = new Base();
            }
            return 1;
        } catch (ArrayStoreException _) {
            return 2;
        }
    }

    static int classes(int n) {
        Base a = (n & 1) == 0 ? new Base() : new Derived(), b = (n & 2) == 0 ? new Base() : new Derived();
        kept = (n & 4) == 0 ? a : b;
        Class<?> type = kept.getClass();
        return (type == Base.class ? 1 : 0) + (type != b.getClass() ? 2 : 0) + ((Base) kept).kind() * 4;
    }

    static int lazyLength(int n) {
        if (n % 9 == 0) {
            lazy = null;
        }
        try {
            return lazyText(n).length();
        } catch (IllegalStateException failure) {
            return (int) Arrays.stream(failure.getStackTrace()).filter(it -> it.getMethodName().equals("lazyText")).count();
        }
    }

    static String lazyText(int n) {
        if (lazy != null) {
            return lazy;
        }
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < (n & 31); i++) {
            text.append(i).append(n);
        }
        if (text.isEmpty()) {
            throw new IllegalStateException();
        }
        return lazy = text.toString();
    }

    static void clones(int[] values) {
        Map<Object, Integer> counts = new HashMap<>();
        for (int value : values) {
            counts.merge(new Key(value), 1, Integer::sum);
            counts.merge(Integer.toString(value, 7), 2, Math::max);
            counts.merge(value % 2 == 0 ? null : Long.toString(value), 3, (a, b) -> a * b % 1001);
        }
        System.out.println(counts.size() + " " + counts.values().stream().mapToLong(it -> it).sum());
        for (int value : values) {
            try {
                counts.merge(new Key(value), 1, (a, b) -> a / (value - 100));
            } catch (ArithmeticException failure) {
                System.out.println(Arrays.stream(failure.getStackTrace()).map(StackTraceElement::getMethodName).toList());
                break;
            }
        }
    }
}
