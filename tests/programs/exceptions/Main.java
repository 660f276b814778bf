import java.io.Serializable;
import java.util.Arrays;

/** The checks that bytecodes make, their order, messages and lines, and how exceptions unwind. */
public class Main {
    /** Zero and null, but not before the program runs. */
    static int zero;
    static Object nothing;

    int field;

    interface Action {
        Object run() throws Exception;
    }

    public static void main(String[] args) {
        zero = args.length;
        nothing = args.length == 0 ? null : args;
        arrays();
        allocations();
        casts();
        nulls();
        handlers();
        finallyBlocks();
        locks();
        manyLines(zero);
        throw new IllegalStateException("uncaught, so the exit code is 1");
    }

    static void attempt(Action action) {
        try {
            System.out.println(action.run());
        } catch (Throwable e) {
            describe(e);
        }
    }

    static void describe(Throwable e) {
        StringBuilder text = new StringBuilder(e instanceof NullPointerException ? e.getClass().getName() : e.toString());
        for (StackTraceElement frame : e.getStackTrace()) {
            if (frame.getClassName().startsWith("Main")) {
                text.append(' ').append(frame.getMethodName()).append(':').append(frame.getLineNumber());
            }
        }
        System.out.println(text);
    }

    static <T> T log(String event, T value) {
        System.out.println(event);
        return value;
    }

    static <T> T opaque(T value) {
        return zero == 0 ? value : null;
    }

    static void arrays() {
        for (int constant : new int[] {-1, 0, 1, 2, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
            int i = constant + zero;
            attempt(() -> new boolean[] {false, true}[i]);
            attempt(() -> new byte[] {-128, 127}[i] + 0);
            attempt(() -> new char[] {'a', '\uffff'}[i] + 0);
            attempt(() -> new short[] {-32768, 1}[i] + 0);
            attempt(() -> new int[] {1, -2}[i]);
            attempt(() -> new long[] {1, Long.MIN_VALUE}[i]);
            attempt(() -> new float[] {-0f, Float.NaN}[i]);
            attempt(() -> new double[] {-0.0, 0.25}[i]);
            attempt(() -> new String[] {"x", null}[i]);
            attempt(() -> opaque(new long[2])[i] = 5);
            attempt(() -> opaque(new Object[2])[i] = "stored");
        }
        attempt(() -> (new int[2])[2]);
        attempt(() -> (new int[2])[-1] = 1);

        Object[][] arrays = {new Object[1], new String[1], new Number[1], new Comparable<?>[1], new Serializable[1],
            new int[1][], new Object[1][], new CharSequence[1][]};
        Object[] values = {null, "text", 1, new Object(), new int[0], new long[0], new String[0], new int[0][]};
        for (Object[] array : arrays) {
            for (Object value : values) {
                attempt(() -> (opaque(array)[0] = value) == array[0]);
            }
        }
        attempt(() -> ((Object[]) new String[1])[0] = 1);
        // Null comes before bounds, and bounds before the element's class; the operands come before them all.
        attempt(() -> ((Object[]) nothing)[log("index", -1)] = log("value", 1));
        attempt(() -> opaque((Object[]) new String[1])[1] = 1);

        int[] partial = new int[5];
        attempt(() -> {
            for (int i = zero; i <= partial.length; i++) {
                partial[i] = i + 1;
            }
            return null;
        });
        System.out.println(Arrays.toString(partial));
    }

    static void allocations() {
        attempt(() -> new int[zero - 1]);
        attempt(() -> new String[-7]);
        attempt(() -> Arrays.deepToString(new long[zero + 2][3]));
        attempt(() -> Arrays.deepToString(new String[2][zero + 1][2]));
        attempt(() -> Arrays.deepToString(new byte[2][1][][]));
        attempt(() -> Arrays.deepToString(new int[2][zero][4]));
        attempt(() -> new int[log("outer", -1)][log("inner", -2)]);
        attempt(() -> new int[2][zero - 2][-3]);
        attempt(() -> new int[zero][zero - 4]);
        attempt(() -> new int[1][zero][1][zero - 5]);
        Object[][][] cube = new Main[2][2][zero];
        System.out.println(cube[0][0] == cube[0][1] ? "shared" : cube[1][1].getClass().getName());

        int[][] original = {{1}, {2}};
        int[][] copy = opaque(original).clone();
        Object[] strings = opaque((Object[]) new String[] {"a"}).clone();
        System.out.println((copy != original) + " " + (copy[1] == original[1]) + " " + strings.getClass().getName());
    }

    static void casts() {
        Object[] objects = {null, "text", 1, new Main(), new int[0], new String[0], new Main[0][], new int[0][]};
        for (Object constant : objects) {
            Object object = opaque(constant);
            System.out.println(Arrays.toString(new boolean[] {
                object instanceof Object, object instanceof Number, object instanceof Main, object instanceof Cloneable,
                object instanceof Serializable, object instanceof int[], object instanceof Object[],
                object instanceof Comparable<?>[], object instanceof Cloneable[], object instanceof Object[][]}));
            attempt(() -> (String) object == null);
            attempt(() -> (Main) object == null);
            attempt(() -> (Comparable<?>) object == null);
            attempt(() -> (Object[]) object == null);
        }
        attempt(() -> (Integer) (Object) "folded");
    }

    private int privately() {
        return 1;
    }

    final int finalMethod(int argument) {
        return 2;
    }

    static void nulls() {
        Main main = (Main) nothing;
        attempt(() -> main.field);
        attempt(() -> main.field = log("the value comes first", 1));
        attempt(() -> main.privately());
        attempt(() -> main.finalMethod(log("the argument comes first", 1)));
        attempt(() -> main.hashCode());
        attempt(() -> ((Action) nothing).run());
        attempt(() -> ((int[]) nothing).length);
        attempt(() -> ((int[]) nothing).clone());
        attempt(() -> ((Main) null).field);
        attempt(() -> (Integer) nothing + 1);
        attempt(() -> {
            throw (Exception) nothing;
        });
        attempt(() -> {
            synchronized (nothing) {
                return "locked";
            }
        });
        // The first use is checked on only one of the paths to the second.
        attempt(() -> (zero != 0 ? main.field : 0)
                + main.field);
    }

    static void raise(int kind) throws Exception {
        switch (kind) {
            case 1 -> throw new IllegalArgumentException("one");
            case 2 -> throw new NumberFormatException("two");
            case 3 -> throw new IllegalStateException("three");
            case 4 -> throw new Exception("four");
            case 5 -> throw new AssertionError("five");
            default -> {}
        }
    }

    /** Each handler sees the locals as they were at the call that threw. */
    static String select(int first, int second) throws Exception {
        long progress = 0;
        double half = 0.5;
        String seen = "start";
        try {
            try {
                progress = 1;
                raise(first);
                progress = 2;
                half *= 3;
                seen = "middle";
                raise(second);
                progress = 3;
            } catch (NumberFormatException | IllegalStateException e) {
                seen += " inner " + e.getMessage();
                raise(second);
            }
        } catch (RuntimeException e) {
            seen += " outer " + e.getMessage();
        }
        return seen + " " + progress + " " + half;
    }

    static void handlers() {
        for (int i = 0; i < 36; i++) {
            int pair = i + zero;
            attempt(() -> select(pair / 6, pair % 6));
        }
        int failures = 0, sum = 0;
        for (int divisor = zero - 3; divisor <= 3; divisor++) {
            try {
                sum++;
                sum += 60 / divisor + 60 % (divisor - 2);
                if (divisor == 1) {
                    throw new ArithmeticException();
                }
            } catch (ArithmeticException e) {
                failures++;
            }
        }
        System.out.println(failures + " " + sum);
        // javac spills the unfinished object and its first argument to locals around this try.
        record Spilled(int first, int second) {}
        System.out.println(new Spilled(zero + 7, switch (zero) {
            default -> {
                try {
                    yield 1 / zero;
                } catch (ArithmeticException e) {
                    yield 35;
                }
            }
        }));
    }

    static int leave(int way) {
        int result = 0;
        for (int round = 0; round < 2; round++) {
            try {
                try {
                    result += 1;
                    switch (way) {
                        case 0: continue;
                        case 1: return result;
                        case 2: case 3: case 4: throw new IllegalStateException("body");
                        default: break;
                    }
                } finally {
                    result += 10;
                    if (way == 3) {
                        throw new IllegalArgumentException("replaces it");
                    }
                }
            } finally {
                System.out.println("finally " + result);
                if (way == 4) {
                    break;
                }
            }
        }
        return result;
    }

    record Resource(String name) implements AutoCloseable {
        @Override
        public void close() {
            throw new IllegalStateException(log(name, name));
        }
    }

    static void finallyBlocks() {
        for (int i = 0; i < 6; i++) {
            int way = i + zero;
            attempt(() -> leave(way));
        }
        try (Resource first = new Resource("first"); Resource second = new Resource("second"); Resource none = null) {
            raise(zero + 4);
        } catch (Exception e) {
            System.out.println(e + " " + Arrays.toString(e.getSuppressed()));
        }
    }

    synchronized int lockedInstance(int depth) {
        return depth == 0 ? log("held " + Thread.holdsLock(this), 1) / zero : lockedInstance(depth - 1);
    }

    static synchronized Object lockedStatic(int kind) throws Exception {
        try {
            raise(kind);
        } catch (IllegalArgumentException e) {
            return Thread.holdsLock(Main.class);
        }
        return "returned";
    }

    static void locks() {
        Main main = new Main();
        attempt(() -> main.lockedInstance(3));
        System.out.println(Thread.holdsLock(main));
        for (int i = 0; i < 5; i++) {
            int kind = i + zero;
            attempt(() -> lockedStatic(kind));
            attempt(() -> {
                Object lock = main;
                synchronized (lock) {
                    lock = new Object();
                    try {
                        synchronized (lock) {
                            raise(kind);
                            return "returned";
                        }
                    } finally {
                        System.out.println(Thread.holdsLock(main) + " " + Thread.holdsLock(lock));
                    }
                }
            });
            System.out.println(Thread.holdsLock(Main.class) + " " + Thread.holdsLock(main));
        }
    }

    Main next(int divisor) {
        field /= divisor;
        return this;
    }

    static void manyLines(int zero) {
        for (int i = 0; i < 3; i++) {
            int failing = i + zero;
            attempt(() -> new Main()
                    .next(failing)
                    .next(failing - 1)
                    .next(failing - 2));
        }
    }
}
