package jkiln.vm;

/** Parking, sleeping and interrupting, for platform threads and for the virtual ones that are pinned to them. */
@Internal
public final class Parking {
    private Parking() {}

    /** {@code time} is a deadline in milliseconds since the epoch, or else nanoseconds, where zero is no limit. */
    public static void park(boolean isAbsolute, long time) {
        Thread_State thread = Threads.carrier();
        if (!thread.hasPermit) {
            long nanos = time == 0 ? Events.FOREVER : time;
            if (isAbsolute) {
                long now = System.currentTimeMillis();
                nanos = time > now ? Events.nanosOf(time - now) : 0;
            }
            Threads.setStatus(thread, time == 0 ? Threads.PARKED : Threads.PARKED_TIMED);
            while (!thread.hasPermit && !thread.interrupted && nanos > 0) {
                nanos = Events.sleep(thread.event, nanos);
            }
            Threads.setStatus(thread, Threads.RUNNABLE);
        }
        thread.hasPermit = false;
    }

    public static void unpark(Object target) {
        if (target instanceof Thread_State thread && thread.eetop != 0) {
            thread.hasPermit = true;
            Events.signal(thread.event);
        }
    }

    public static void sleep(long nanos) throws InterruptedException {
        Thread_State thread = Threads.current();
        if (nanos == 0) {
            Events.yieldProcessor();
        }
        Threads.setStatus(thread, Threads.SLEEPING);
        while (!thread.interrupted && nanos > 0) {
            nanos = Events.sleep(thread.event, nanos);
        }
        Threads.setStatus(thread, Threads.RUNNABLE);
        if (thread.interrupted) {
            thread.interrupted = false;
            throw new InterruptedException("sleep interrupted");
        }
    }
}
