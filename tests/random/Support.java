import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToLongFunction;

/** The classes and the state that generated methods use, and the loop that runs each one on many inputs. */
class Support {
    static final int ROUNDS = 12;
    static final int TRAINING_REPEATS = 4;
    static final int[] FIXED = new int[6];
    static final Failure PREBUILT = new Failure(-1);

    static int si;
    static long sl;
    static Node shared;
    static int[] table;
    static volatile int zero;
    static long recorded;
    static StringBuilder notes;
    /** A profile sees only tame inputs, and other ones, so that the real run takes paths that it calls rare. */
    static boolean isTraining;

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
        void touch(Node other) { other.i ^= i; }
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
        @Override void touch(Node other) { other.values[1]++; }
    }

    /** With these, a call has too many targets to test for each. */
    static class Twig extends Node {
        Twig(int i) { super(i); }
        @Override int weight() { return si += c; }
        @Override void touch(Node other) { Support.shared = other; }
    }

    static final class Bud extends Twig {
        Bud(int i) { super(i); }
        @Override int weight() { return super.weight() + (int) l++; }
        @Override void touch(Node other) { next = other; other.l += 3; }
    }

    /** Two arrays of each kind, which are long enough for vectors, and often the same one. */
    static final class Tables {
        final int length;
        final byte[][] bytes = new byte[2][];
        final char[][] chars = new char[2][];
        final short[][] shorts = new short[2][];
        final int[][] ints = new int[2][];
        final long[][] longs = new long[2][];
        final float[][] floats = new float[2][];
        final double[][] doubles = new double[2][];
        final List<Integer> list = new ArrayList<>();
        final String text;
        final ByteBuffer buffer;
        int total;

        Tables(Input in) {
            length = in.random.nextInt(in.round % 2 == 0 ? 150 : 50);
            for (int side = 0; side < 2; side++) {
                int size = side == 1 && in.isOdd() ? length * 2 / 3 : length;
                bytes[side] = new byte[size];
                chars[side] = new char[size];
                shorts[side] = new short[size];
                ints[side] = new int[size];
                longs[side] = new long[size];
                floats[side] = new float[size];
                doubles[side] = new double[size];
                for (int index = 0; index < size; index++) {
                    long number = longs[side][index] = in.number();
                    ints[side][index] = (int) (number ^ number >> 40);
                    shorts[side][index] = (short) (number >> 1);
                    chars[side][index] = (char) number;
                    bytes[side][index] = (byte) number;
                    doubles[side][index] = in.isOdd() ? Input.REALS[in.random.nextInt(Input.REALS.length)] : number / 3.0;
                    floats[side][index] = (float) -doubles[side][index];
                }
            }
            for (Object[] pair : new Object[][] {bytes, chars, shorts, ints, longs, floats, doubles}) {
                if (in.random.nextInt(3) == 0) pair[1] = in.isOdd() ? null : pair[0];
            }
            for (byte value : bytes[0]) list.add((int) value);
            text = new String(chars[0]);
            buffer = ByteBuffer.wrap(bytes[0]);
        }

        Object[] contents() { return new Object[] {bytes, chars, shorts, ints, longs, floats, doubles, list, total}; }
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
        Tables tables;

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

        Tables tables() { return tables = new Tables(this); }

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
            Node node = switch (random.nextInt(round < ROUNDS / 3 ? 5 : 7)) {
                case 0, 1 -> new Leaf((int) number(), shared);
                case 5 -> new Twig((int) number());
                case 6 -> new Bud((int) number());
                default -> new Node((int) number());
            };
            node.l = number();
            node.any = shared;
            return node;
        }

        int digest() {
            return Arrays.deepHashCode(new Object[] {xs, ys, bytes, longs, doubles, chars, grid, table, FIXED, si, sl,
                recorded, describe(p, 3), describe(q, 3), describe(shared, 3), describe(objects, 2), describe(object, 2),
                tables == null ? null : tables.contents()});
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

    static int keepRarely(Node node, int value) {
        if (value % 8 == 7) shared = node;
        return node.i + value;
    }

    /** Recursion keeps these from being inlined whole, so their callers rely on what is known of their effects. */
    static int peek(Node node, int depth) { return depth <= 0 ? node.i : peek(node, depth - 1) + node.b; }
    static int poke(Node node, int depth) { return depth <= 0 ? node.i++ : poke(node, depth - 1) + 1; }
    static int scribble(int[] values, int depth) { return depth <= 0 ? values[0]-- : scribble(values, depth - 1) ^ si++; }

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
        for (int count = 0; count < (isTraining ? TRAINING_REPEATS * ROUNDS / 3 : ROUNDS); count++) {
            int round = isTraining ? count % (ROUNDS / 3) : count;
            Input input = new Input(isTraining ? ~number * 100 - count : opaque(number), round);
            notes = new StringBuilder();
            recorded = 0;
            try {
                long result = method.applyAsLong(input);
                notes.append(" = ").append(result);
            } catch (RuntimeException e) {
                note(e);
            }
            if (isTraining) continue;
            System.out.println("method" + number + " round " + round + ": " + input.digest() + notes);
        }
    }
}
