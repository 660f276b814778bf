package jkiln.jit;

import java.util.ArrayDeque;
import jdk.internal.misc.InnocuousThread;
import jkiln.vm.Internal;

/** The thread that compiles, which starts when the first target is hot. */
@Internal
final class Compiler implements Runnable {
    /** How many of a loop's iterations make a target as hot as one call does. */
    static final int ITERATIONS_PER_CALL = 10;

    static final int THRESHOLD = Math.clamp(ITERATIONS_PER_CALL * (long) number("jkiln.jit.threshold", 1000), 0, Integer.MAX_VALUE);
    private static final boolean IS_ENABLED = flag("jkiln.jit", true);
    private static final boolean IS_IN_BACKGROUND = flag("jkiln.jit.background", true);
    private static final boolean IS_TRACED = flag("jkiln.jit.trace", false);
    static final boolean WRITES_PERF_MAP = flag("jkiln.jit.perfMap", false);
    private static final boolean IS_STRESSED = flag("jkiln.jit.stress", false);

    /** The partial evaluator recurses as deeply as it inlines. */
    private static final long STACK_SIZE = 64 << 20;
    /** How often one request compiles, while other threads keep invalidating what it has assumed. */
    private static final int ATTEMPTS = 3;

    /** Also guards itself, the field below it, and the targets' {@code isQueued}. */
    private static final ArrayDeque<CallTarget> QUEUE = new ArrayDeque<>();
    private static boolean isStarted;

    private static boolean flag(String name, boolean otherwise) {
        String value = System.getProperty(name);
        return value == null ? otherwise : !value.equalsIgnoreCase("false");
    }

    private static int number(String name, int otherwise) {
        return Integer.getInteger(name, otherwise);
    }

    static void submit(CallTarget target) {
        if (IS_IN_BACKGROUND) {
            enqueue(target, false);
        } else {
            compileNow(target);
        }
    }

    static boolean compileNow(CallTarget target) {
        CallTarget_Compilation state = CallTarget_Compilation.of(target);
        boolean wasInterrupted = false;
        synchronized (QUEUE) {
            enqueue(target, true);
            while (state.isQueued) {
                try {
                    QUEUE.wait();
                } catch (InterruptedException interruption) {
                    wasInterrupted = true;
                }
            }
        }
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
        return state.code != null;
    }

    private static void enqueue(CallTarget target, boolean isAwaited) {
        CallTarget_Compilation state = CallTarget_Compilation.of(target);
        synchronized (QUEUE) {
            state.hasBackedOff |= !IS_ENABLED;
            if (state.isQueued || state.hasBackedOff || state.code != null) {
                return;
            }
            if (!isStarted) {
                Thread thread = InnocuousThread.newSystemThread("Compiler", new Compiler(), STACK_SIZE, Thread.NORM_PRIORITY);
                thread.setDaemon(true);
                thread.start();
                isStarted = true;
            }
            if (isAwaited) {
                QUEUE.addFirst(target);
            } else {
                QUEUE.addLast(target);
            }
            state.isQueued = true;
            QUEUE.notifyAll();
        }
    }

    @Override
    public void run() {
        while (true) {
            try {
                compileNext();
            } catch (InterruptedException | OutOfMemoryError passing) {
                // The target becomes hot again, and its callers go on meanwhile.
            }
        }
    }

    private static void compileNext() throws InterruptedException {
        CallTarget target;
        synchronized (QUEUE) {
            while ((target = QUEUE.poll()) == null) {
                QUEUE.wait();
            }
        }
        CallTarget_Compilation state = CallTarget_Compilation.of(target);
        try {
            for (int attempt = 0; attempt < ATTEMPTS && state.code == null && !state.hasBackedOff; attempt++) {
                compile(target, state);
            }
        } finally {
            synchronized (QUEUE) {
                state.heat = 0;
                state.isQueued = false;
                QUEUE.notifyAll();
            }
        }
    }

    private static void compile(CallTarget target, CallTarget_Compilation state) {
        long start = System.nanoTime();
        long[] unit = new long[1];
        Object[] constants;
        try {
            constants = Machine.compile(target, Machine.BOXES, IS_STRESSED, unit);
        } catch (IllegalArgumentException refusal) {
            state.hasBackedOff = true;
            trace(target, "backed off: ", refusal.getMessage());
            return;
        }
        if (constants == null) {
            trace(target, "not compiled: ", "there is no room for more code");
            System.gc();
        } else if (new Code(target, unit[0], constants).install() && IS_TRACED) {
            long micros = (System.nanoTime() - start) / 1000;
            trace(target, "compiled to ", Machine.size(unit[0]) + " bytes in " + micros + " us");
        }
    }

    static void trace(CallTarget target, String event, String detail) {
        if (IS_TRACED) {
            System.err.println("[jit] " + nameOf(target) + ": " + event + detail);
        }
    }

    /** A target's own {@code toString} is its interpreter's code, and may fail. */
    static String nameOf(CallTarget target) {
        try {
            return String.valueOf(target.toString());
        } catch (RuntimeException failure) {
            return target.getClass().getName();
        }
    }
}
