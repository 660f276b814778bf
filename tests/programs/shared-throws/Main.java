import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;

/** Throws of one shape share their code, and rare code allocates through a call. Neither may show. */
public class Main {
    static final class Failure extends RuntimeException {
        final String maker = StackWalker.getInstance().walk(frames -> frames.skip(1).findFirst()).orElseThrow().getMethodName();

        Failure(String message, Throwable cause) {
            super(message, cause);
        }
    }

    static final class Noisy {
        @Override
        public String toString() {
            throw new UnsupportedOperationException("no text");
        }
    }

    static String absent;
    static Object noisy;
    static int[] table;

    static void require(boolean holds, String what) {
        if (!holds) {
            throw new IllegalStateException(what);
        }
    }

    static RuntimeException error(int code) {
        return new IllegalArgumentException("code " + code);
    }

    static void first(int n) {
        if (n == 0) throw new IllegalArgumentException("first");
        if (n == 1) throw new IllegalArgumentException("second");
        if (n == 2) throw new IllegalArgumentException("n is " + n + '!');
        if (n == 3) throw new IllegalArgumentException("not " + (n + 1) + '?');
        require(n != 4, "four");
        require(n != 5, "five");
        if (n == 6) throw error(n);
        if (n == 7) throw error(-n);
    }

    static void second(int n) {
        if (n == 0) {
            throw new Failure(
                    String.valueOf(
                            n),
                    new ArithmeticException("inner"));
        }
        if (n == 1) throw new Failure("same line", new ArithmeticException("inner"));
        if (n == 2) throw new IllegalStateException("length " + absent.length());
        if (n == 3) throw new IllegalStateException("object " + noisy);
        if (n == 4) throw new IllegalStateException("element " + table[n]);
        if (n == 5) throw new IllegalStateException((String) noisy);
        if (n == 6) throw new IllegalStateException("many " + n + 2L * n + 0.5 * n + absent + table.length + -n + ~n + n * n);
        if (n == 7) throw new IllegalStateException(Objects.requireNonNull(absent, "absent"));
    }

    static void recursive(int n) {
        if (n == 0) throw new IllegalStateException("bottom");
        if (n == 5) throw new IllegalStateException("halfway " + List.of(n, n + 1).get(n));
        recursive(n - 1);
    }

    static void report(Throwable failure) {
        System.out.println(failure instanceof Failure made ? failure + " by " + made.maker : failure.getClass());
        if (!(failure instanceof ClassCastException)) {
            System.out.println("  " + failure.getMessage());
        }
        for (StackTraceElement frame : failure.getStackTrace()) {
            if (frame.getClassName().startsWith("Main")) {
                System.out.println("  " + frame);
            }
        }
        if (failure.getCause() != null) {
            report(failure.getCause());
        }
    }

    /** Each array must end before the next begins. */
    static int allocateInHandler(int length) {
        try {
            throw new Failure(null, null);
        } catch (Failure expected) {
            Object[] all = {
                new boolean[length], new byte[length], new char[length], new short[length], new int[length],
                new long[length], new float[length], new double[length], new String[length], new int[] {length},
            };
            Arrays.fill((boolean[]) all[0], true);
            Arrays.fill((byte[]) all[1], (byte) -1);
            Arrays.fill((char[]) all[2], '\uffff');
            Arrays.fill((short[]) all[3], (short) -1);
            Arrays.fill((int[]) all[4], -1);
            Arrays.fill((long[]) all[5], -1);
            Arrays.fill((float[]) all[6], -1);
            Arrays.fill((double[]) all[7], -1);
            Arrays.fill((String[]) all[8], "text");
            return Arrays.deepHashCode(all);
        }
    }

    public static void main(String[] arguments) {
        absent = arguments.length > 9 ? "" : null;
        noisy = arguments.length > 9 ? "" : new Noisy();
        table = new int[arguments.length + 1];
        for (IntConsumer thrower : List.<IntConsumer>of(Main::first, Main::second, Main::recursive)) {
            for (int n = arguments.length; n < 8; n++) {
                try {
                    thrower.accept(n);
                } catch (RuntimeException failure) {
                    report(failure);
                }
            }
        }
        for (int length = 0; length < 100_000; length += 1 + length / 4) {
            System.out.println(allocateInHandler(length));
        }
    }
}
