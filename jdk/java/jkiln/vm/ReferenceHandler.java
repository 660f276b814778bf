package jkiln.vm;

import java.lang.ref.Reference;
import java.lang.ref.Reference_Collector;

/** Enqueues the references that the collector has cleared. The collector starts its thread with the first one. */
@Internal
public final class ReferenceHandler implements Runnable {
    private static final Object LOCK = new Object();

    @RunTimeState private static volatile boolean isPrepared;
    @RunTimeState private static boolean isActive;

    private ReferenceHandler() {}

    /** Precedes the making of any reference that has a queue. */
    public static void prepare() {
        if (!isPrepared) {
            synchronized (LOCK) {
                if (!isPrepared) {
                    Thread thread = Threads.newService("Reference Handler", new ReferenceHandler());
                    Threads.prepare(thread);
                    startWhenNeeded(thread);
                    isPrepared = true;
                }
            }
        }
    }

    /** Waits if references are being enqueued, and says whether they were. */
    public static boolean awaitProgress() throws InterruptedException {
        synchronized (LOCK) {
            if (!isActive && !hasPending()) {
                return false;
            }
            LOCK.wait();
            return true;
        }
    }

    @Override
    public void run() {
        while (true) {
            setActive(true);
            while (handleNext()) {}
            setActive(false);
            awaitPending();
        }
    }

    private static boolean handleNext() {
        Reference<?> reference = nextPending();
        if (reference == null) {
            return false;
        }
        try {
            if (reference instanceof jdk.internal.ref.Cleaner cleaner) {
                cleaner.clean();
            } else {
                Reference_Collector.deliver(reference);
            }
        } catch (OutOfMemoryError full) {
            // A queue's consumer could not start. Its next reference tries again.
        }
        return true;
    }

    private static void setActive(boolean active) {
        synchronized (LOCK) {
            isActive = active;
            if (!active) {
                LOCK.notifyAll();
            }
        }
    }

    private static native void startWhenNeeded(Thread thread);

    private static native boolean hasPending();

    private static native Reference<?> nextPending();

    private static native void awaitPending();
}
