import java.util.ArrayList;
import java.util.List;

/** The messages and stack traces of the exceptions that the VM throws. */
public class Main {
    static final Object LOCK = new Object();
    static int zero;

    static class Custom extends IllegalStateException {
        private static final long serialVersionUID = 1;

        Custom() {
            super("custom", new Error("cause"));
        }
    }

    public static void main(String[] arguments) {
        zero = arguments.length / 100;
        Object[] things = {"text", new Main(), new int[2], new Main[1][1], new ArrayList<>()};
        show(() -> zero = 1 / zero);
        show(() -> zero = (new int[3])[zero - 1]);
        show(() -> things[0] = new long[zero - 5]);
        show(() -> ((Object[]) things[3])[0] = things[2]);
        for (Object thing : things) {
            show(() -> zero += ((Integer) thing).intValue());
            show(() -> zero += ((Custom) thing).hashCode());
        }
        copies();
        traces();
        overflows();
        throw new Custom();
    }

    static void show(Runnable action) {
        try {
            action.run();
            System.out.println("no exception");
        } catch (RuntimeException e) {
            System.out.println(e);
        }
    }

    static void copies() {
        Object[] arrays = {new int[4], new long[4], new String[] {"a", "b", "c", "d"}, new Integer[4], new Object[] {1, "b", 3, 4}, "text"};
        for (Object source : arrays) {
            for (Object target : arrays) {
                if (!(source instanceof Integer[]) && target.getClass() != Object[].class) {
                    show(() -> System.arraycopy(source, 0, target, 0, 4));
                }
            }
        }
        int[][] ranges = {{-1, 0, 1}, {0, -2, 1}, {0, 0, -3}, {2, 0, 3}, {0, 2, 3}, {5, 0, 0}, {1, 1, Integer.MAX_VALUE}};
        for (int[] range : ranges) {
            show(() -> System.arraycopy(arrays[0], range[0], arrays[0], range[1], range[2]));
            show(() -> System.arraycopy(arrays[2], range[0], arrays[4], range[1], range[2]));
        }
    }

    static void traces() {
        new Custom().printStackTrace(System.out);
        try {
            List.of(1).forEach(item -> zero = item / zero);
        } catch (ArithmeticException e) {
            e.printStackTrace(System.out);
            for (StackTraceElement frame : e.fillInStackTrace().getStackTrace()) {
                System.out.println(frame + " " + frame.getClassLoaderName() + " " + frame.getModuleName());
            }
        }
        StackWalker walker = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
        walker.forEach(System.out::println);
        System.out.println(walker.getCallerClass());
    }

    static int descend(int depth) {
        synchronized (LOCK) {
            return descend(depth + 1) + 1;
        }
    }

    static void overflows() {
        for (int round = 0; round < 3; round++) {
            try {
                descend(0);
            } catch (StackOverflowError e) {
                System.out.println(e + " " + e.getStackTrace().length + " " + Thread.holdsLock(LOCK));
            }
        }
    }
}
