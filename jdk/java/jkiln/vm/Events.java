package jkiln.vm;

/**
 * The one way in which a thread sleeps. An event carries no meaning: a sleeper tests its own condition whenever it
 * wakes. So monitors, sleeping and parking share a thread's event without taking each other's wake-ups.
 */
@Internal
@Unchecked
public final class Events {
    static final long FOREVER = Long.MAX_VALUE;

    private static final long NANOS_PER_MILLI = 1_000_000;

    private Events() {}

    static long nanosOf(long millis) {
        return millis < FOREVER / NANOS_PER_MILLI ? millis * NANOS_PER_MILLI : FOREVER;
    }

    static native long create();

    static native void recycle(long event);

    /** Ends the event's current sleep, or else its next. */
    static native void signal(long event);

    /** It may return early, with the time that remains. */
    static native long sleep(long event, long nanos);

    public static native void yieldProcessor();

    static native void pause();
}
