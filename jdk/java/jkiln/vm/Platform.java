package jkiln.vm;

/** The process and the machine that the executable runs on. */
public final class Platform {
    /** What JDK code sees at build time, where it only sizes tables and strides by it. */
    private static final int FICTITIOUS_PROCESSORS = 2;

    @Reset private static int processorsAtFirstUse;

    private Platform() {}

    /** Prepares the process. All that can wait is computed on first use instead. */
    public static native void start();

    /** The arguments of {@code main}. */
    public static native String[] arguments();

    /** The value of an environment variable, or null. */
    public static native String environmentVariable(String name);

    /** Unpredictable bits from the kernel. */
    public static native long randomBits();

    /** The number of processors that the process may use now. */
    public static int processors() {
        return Build.isBooting() ? FICTITIOUS_PROCESSORS : countProcessors();
    }

    /** The number of processors, for code whose speed depends on it and whose results do not. */
    public static int processorsForTuning() {
        if (Build.isBuildTime()) {
            return FICTITIOUS_PROCESSORS;
        }
        if (processorsAtFirstUse == 0) {
            processorsAtFirstUse = countProcessors();
        }
        return processorsAtFirstUse;
    }

    private static native int countProcessors();

    public static native long nanoTime();

    public static native long currentTimeMillis();
}
