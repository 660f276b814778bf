import java.lang.invoke.MethodHandle;

/** Seeded random trees of combinators: as constants, which are lowered, and made at run time, which are walked. */
public class Main {
    interface Probe {
        Object get() throws Throwable;
    }

    static final class Constants {
        static final MethodHandle T0 = Trees.of(0), T1 = Trees.of(1), T2 = Trees.of(2), T3 = Trees.of(3);
        static final MethodHandle T4 = Trees.of(4), T5 = Trees.of(5), T6 = Trees.of(6), T7 = Trees.of(7);
        static final MethodHandle T8 = Trees.of(8), T9 = Trees.of(9), T10 = Trees.of(10), T11 = Trees.of(11);
        static final MethodHandle T12 = Trees.of(12), T13 = Trees.of(13), T14 = Trees.of(14), T15 = Trees.of(15);
        static final MethodHandle T16 = Trees.of(16), T17 = Trees.of(17), T18 = Trees.of(18), T19 = Trees.of(19);
        static final MethodHandle T20 = Trees.of(20), T21 = Trees.of(21), T22 = Trees.of(22), T23 = Trees.of(23);

        static Object call(int tree, int i, long j, String s) throws Throwable {
            return switch (tree) {
                case 0 -> T0.invoke((Object) i, j, s);
                case 1 -> T1.invokeExact(i, j, s);
                case 2 -> T2.invokeExact(i, j, s);
                case 3 -> T3.invoke((Object) i, j, s);
                case 4 -> T4.invokeExact(i, j, s);
                case 5 -> T5.invokeExact(i, j, s);
                case 6 -> T6.invoke((Object) i, j, s);
                case 7 -> T7.invokeExact(i, j, s);
                case 8 -> T8.invokeExact(i, j, s);
                case 9 -> T9.invoke((Object) i, j, s);
                case 10 -> T10.invokeExact(i, j, s);
                case 11 -> T11.invokeExact(i, j, s);
                case 12 -> T12.invoke((Object) i, j, s);
                case 13 -> T13.invokeExact(i, j, s);
                case 14 -> T14.invokeExact(i, j, s);
                case 15 -> T15.invoke((Object) i, j, s);
                case 16 -> T16.invokeExact(i, j, s);
                case 17 -> T17.invokeExact(i, j, s);
                case 18 -> T18.invoke((Object) i, j, s);
                case 19 -> T19.invokeExact(i, j, s);
                case 20 -> T20.invokeExact(i, j, s);
                case 21 -> T21.invoke((Object) i, j, s);
                case 22 -> T22.invokeExact(i, j, s);
                default -> T23.invokeExact(i, j, s);
            };
        }
    }

    static String outcome(Probe probe) {
        try {
            return String.valueOf(probe.get());
        } catch (Throwable e) {
            return e.getClass().getSimpleName();
        }
    }

    static void show(String label, Probe probe) {
        System.out.println(label + ": " + outcome(probe));
    }

    public static void main(String[] args) throws Throwable {
        for (int seed = 0; seed < 100; seed++) {
            MethodHandle late = Trees.of(seed);
            StringBuilder line = new StringBuilder("tree " + seed);
            for (int round = 0; round < 4; round++) {
                int tree = seed, i = round * 77 - 5;
                line.append(' ').append(outcome(() -> late.invokeExact(i, 1L << i, "x" + i)));
                if (tree < 24) {
                    line.append('=').append(outcome(() -> Constants.call(tree, i, 1L << i, "x" + i)));
                }
            }
            System.out.println(line + " " + Leaves.trace);
        }
        Variables.run();
        Sites.run();
    }
}
