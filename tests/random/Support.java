import java.util.Arrays;
import java.util.Random;
import java.util.function.ToLongFunction;

/** The classes and the state that generated methods use, and the loop that runs each one on many inputs. */
class Support {
    static final int ROUNDS = 12;
    static final int[] FIXED = new int[6];
    static final Failure PREBUILT = new Failure(-1);

    static int si;
    static long sl;
    static Node shared;
    static int[] table;
    static volatile int zero;
    static long recorded;
    static StringBuilder notes;

    interface Shape {
        int area(int scale);
    }

    record Square(int side) implements Shape {
        public int area(int scale) { return side * scale; }
    }

    record Circle(int radius) implements Shape {
        public int area(int scale) { return si++ + radius / (scale | 2); }
    }

    enum Colour implements Shape {
        RED, GREEN { public int area(int scale) { return -scale; } };

        public int area(int scale) { return scale + ordinal(); }
    }

    record Pair(int first, long second) {}

    record Resource(int code) implements AutoCloseable {
        public void close() {
            if (record(code) % 7 == 0) throw new Failure(code);
        }
    }

    static class Failure extends RuntimeException {
        final int code;

        Failure(int code) { this.code = code; }
    }

    static class Node implements Cloneable {
        int i;
        volatile int shared;
        long l;
        double d;
        float f;
        boolean z;
        byte b;
        short s;
        char c;
        Node next = Support.shared;
        int[] values = table;
        Integer box = 5;
        Shape shape = Colour.GREEN;
        Object any;

        Node(int i) { this.i = i; }
        int weight() { return i + b; }
        int scale(int factor) { return i *= factor; }
        Node self() { return this; }
        synchronized void bump(int amount) { i += amount; }

        Node copy() {
            try {
                return (Node) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    static final class Leaf extends Node {
        Leaf(int i, Node next) { super(i); this.next = next; }
        @Override int weight() { return i-- - s; }
        @Override Node self() { return next; }
    }

    /** Early rounds are tame. Later ones have extreme numbers, short arrays and nulls. */
    static final class Input {
        static final long[] EXTREMES = {0, -1, 127, 128, 65536, Integer.MAX_VALUE, Integer.MAX_VALUE - 2,
            Integer.MIN_VALUE, Integer.MIN_VALUE + 1, Long.MAX_VALUE, Long.MIN_VALUE};
        static final double[] REALS = {0.0, -0.0, 1.5, -2.5, 0.1, 3e9, -1e19, Double.NaN, Double.POSITIVE_INFINITY};

        final Random random;
        final int round;
        int a, b, c;
        long l;
        double d;
        float f;
        Node p, q;
        int[] xs, ys;
        byte[] bytes = new byte[12];
        long[] longs = new long[12];
        double[] doubles = REALS.clone();
        char[] chars = "a\u00e9\u4e16\uffff45678901".toCharArray();
        int[][] grid = new int[10][];
        Object[] objects;
        Object object;
        Shape shape;

        Input(long seed, int round) {
            random = new Random(seed * 1000003 + round * 7919L);
            this.round = round;
            shared = null;
            table = ints();
            shared = node();
            a = (int) number();
            b = (int) number();
            c = (int) number();
            si = (int) number();
            l = number();
            sl = number();
            d = REALS[random.nextInt(REALS.length)];
            f = (float) REALS[random.nextInt(REALS.length)];
            p = node();
            q = random.nextInt(3) == 0 ? p : node();
            xs = ints();
            ys = random.nextInt(3) == 0 ? xs : ints();
            if (p != null && random.nextBoolean()) p.values = xs;
            if (shared != null) shared.next = q;
            random.nextBytes(bytes);
            Arrays.setAll(FIXED, index -> index);
            Arrays.setAll(longs, index -> number());
            Arrays.setAll(grid, index -> index == 1 ? xs : ints());
            objects = isOdd() ? new Node[9] : new Object[12];
            Arrays.setAll(objects, index -> index % 3 == 0 ? p : q);
            object = isOdd() ? new Object[] {1, "text", xs, Colour.RED}[random.nextInt(4)] : q;
            shape = new Shape[] {new Square(a), new Circle(b), Colour.GREEN, scale -> scale ^ 5}[random.nextInt(4)];
        }

        boolean isOdd() { return round >= ROUNDS * 2 / 3 && random.nextInt(6) == 0; }

        long number() {
            if (round < ROUNDS / 3 || random.nextBoolean()) return random.nextInt(10) - 1;
            return random.nextInt(4) == 0 ? random.nextLong() : EXTREMES[random.nextInt(EXTREMES.length)];
        }

        int[] ints() {
            if (isOdd()) return random.nextBoolean() ? null : new int[random.nextInt(3)];
            int[] values = new int[round % 2 == 0 ? 9 : 4 + random.nextInt(7)];
            Arrays.setAll(values, index -> (int) number());
            return values;
        }

        Node node() {
            if (isOdd()) return null;
            Node node = random.nextInt(3) == 0 ? new Leaf((int) number(), shared) : new Node((int) number());
            node.l = number();
            node.any = shared;
            return node;
        }

        int digest() {
            return Arrays.deepHashCode(new Object[] {xs, ys, bytes, longs, doubles, chars, grid, table, FIXED, si, sl,
                recorded, describe(p, 3), describe(q, 3), describe(shared, 3), describe(objects, 2), describe(object, 2)});
        }
    }

    static Object describe(Object object, int depth) {
        return switch (object) {
            case Node n when depth > 0 -> new Object[] {n.i, n.shared, n.l, n.d, n.f, n.z, n.b, n.s, n.c, n.values,
                n.box, Thread.holdsLock(n), describe(n.next, depth - 1), describe(n.any, depth - 1)};
            case Object[] array -> {
                Object[] parts = new Object[array.length];
                Arrays.setAll(parts, index -> describe(array[index], depth - 1));
                yield parts;
            }
            case Integer _, String _, int[] _ -> object;
            case null, default -> object == null;
        };
    }

    static int opaque(int value) { return value + zero; }
    static long record(long value) { return recorded = recorded * 31 + value; }
    static Shape scaled(int factor, Shape shape) { return scale -> shape.area(scale) * factor; }

    static int sum(int... values) {
        int sum = 0;
        for (int value : values) sum += value;
        return sum;
    }

    /** Notes what was thrown, and at which lines of generated code. */
    static void note(Throwable thrown) {
        if (notes.length() > 400) return;
        String message = thrown.getMessage();
        // The names of lambdas' classes hold addresses.
        notes.append(' ').append(thrown.getClass().getName());
        if (message != null && !message.contains("Lambda")) notes.append(": ").append(message);
        if (thrown == PREBUILT) return;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (frame.getClassName().equals("Main")) notes.append(" @").append(frame.getLineNumber());
        }
    }

    static void run(int number, ToLongFunction<Input> method) {
        for (int round = 0; round < ROUNDS; round++) {
            Input input = new Input(opaque(number), round);
            notes = new StringBuilder();
            recorded = 0;
            try {
                long result = method.applyAsLong(input);
                notes.append(" = ").append(result);
            } catch (RuntimeException e) {
                note(e);
            }
            System.out.println("method" + number + " round " + round + ": " + input.digest() + notes);
        }
    }
}
