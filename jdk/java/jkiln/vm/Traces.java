package jkiln.vm;

/** Stack traces. Capturing one copies return addresses and looks nothing up, since most are never read. */
@Internal
public final class Traces {
    /** HotSpot's limit. */
    private static final int DEPTH = 1024;
    /** Leaves room for frames that are left out. */
    private static final int MACHINE_DEPTH = 2 * DEPTH;

    private Traces() {}

    public static int[] capture() {
        return capture(MACHINE_DEPTH);
    }

    /** Leaves out the frames that were constructing a throwable of this class, if there is one. */
    public static StackTraceElement[] elements(int[] trace, Class<?> throwable) {
        int[] positions = resolve(trace, throwable, DEPTH);
        StackTraceElement[] elements = new StackTraceElement[positions.length];
        for (int index = 0; index < positions.length; index++) {
            elements[index] = element(positions[index]);
        }
        return elements;
    }

    /** Null if the thread has ended, or is virtual and not mounted. */
    public static StackTraceElement[] ofRunning(Thread thread) {
        int[] trace = captureOther(thread, MACHINE_DEPTH);
        return trace == null ? null : elements(trace, null);
    }

    public static StackTraceElement[] ofSuspended(Object[] frames) {
        return elements(captureFrozen(frames, MACHINE_DEPTH), null);
    }

    /** The loader of the innermost frame that is not the JDK's, or null. */
    public static ClassLoader latestUserLoader() {
        for (int position : positions()) {
            ClassLoader loader = declaringClass(position).getClassLoader();
            if (loader != null && loader != ClassLoader.getPlatformClassLoader()) {
                return loader;
            }
        }
        return null;
    }

    /** Every visible frame of the current thread. */
    private static int[] positions() {
        return resolve(capture(Integer.MAX_VALUE), null, Integer.MAX_VALUE);
    }

    public static StackTraceElement element(int position) {
        return StackTraceElement_Format.of(
                declaringClass(position), methodName(position), fileName(position), line(position));
    }

    /** Says what was null, if the trace starts at a failed null check. */
    public static native String nullMessage(int[] trace);

    static native int[] capture(int limit);

    private static native int[] captureOther(Thread thread, int limit);

    private static native int[] captureFrozen(Object[] frames, int limit);

    /** Turns return addresses into source positions, which the methods below describe. */
    static native int[] resolve(int[] trace, Class<?> throwable, int limit);

    static native Class<?> declaringClass(int position);

    static native String methodName(int position);

    static native String fileName(int position);

    static native int line(int position);

    static native boolean isReflection(int position);
}
