package jkiln.management;

import jkiln.vm.Internal;

/** The runtime's figures, for the management beans. Sizes are in bytes. */
@Internal
public final class Probes {
    /** Eden, the survivors and old space. */
    public static final int SPACES = 3;

    // The depths of collections.
    public static final int YOUNG = 0;
    public static final int FULL = 1;

    // The parts of a collection's record. Times are in microseconds since the start.
    public static final int DEPTH = 0;
    public static final int NUMBER = 1;
    public static final int CAUSE = 2;
    public static final int START = 3;
    public static final int END = 4;
    /** From here, what each space has used and committed. */
    public static final int BEFORE = 5;
    public static final int AFTER = BEFORE + 2 * SPACES;
    public static final int RECORD = AFTER + 2 * SPACES;

    private Probes() {}

    public static native long uptimeMicros();

    public static native long processNanos();

    public static native int processId();

    /** Over 1, 5 or 15 minutes, for 0, 1 or 2. It is negative if the system does not tell. */
    public static native double loadAverage(int period);

    public static native long descriptorLimit();

    /** Of the machine, whatever this process may use. */
    public static native int countProcessors(boolean onlyOnline);

    /** Those that were built in, then those of the run. */
    public static native String[] options();

    /** The value of the last {@code -XX:} option with this name, as text, or null. */
    public static String option(String name) {
        String value = null;
        for (String option : options()) {
            if (option.equals("-XX:+" + name) || option.equals("-XX:-" + name)) {
                value = Boolean.toString(option.startsWith("-XX:+"));
            } else if (option.startsWith("-XX:" + name + "=")) {
                value = option.substring(option.indexOf('=') + 1);
            }
        }
        return value;
    }

    public static native int classCount();

    public static native long codeSize();

    public static native long imageSize();

    public static native long initialHeap();

    /** What each space has used and committed, and then each one's peak. */
    public static native long[] spaces();

    public static native void resetPeak(int space);

    public static native long collectionMicros(int depth);

    /** A record, or null. */
    public static native long[] lastCollection(int depth);

    /** Precedes the first {@link #awaitCollections}. */
    public static native void recordCollections();

    /** The records of the collections since the last call, one after another. There may be none. */
    public static native long[] awaitCollections();

    public static native boolean logsCollections();

    public static native void logCollections(boolean isLogged);

    /** Returns what went wrong, or null. */
    public static native String dumpHeap(String path);

    /** -1 if the thread has ended. */
    public static native long processorNanos(Thread thread, boolean countsKernel);

    /** Likewise. */
    public static native long allocatedBy(Thread thread);

    public static native long allocatedByAll();

    /** Two arrays for each thread, which {@link ThreadReport} reads. All are from the same moment. */
    static native Object[] inspect(Object[] threads, int mostFrames);

    /** Each owner and then its synchronizer, in an array of the class of {@code like}. */
    public static native Object[] ownedSynchronizers(Object[] like);

    /** The ids of the platform threads that wait for each other in cycles. */
    public static native long[] deadlocked(boolean countsParking);
}
