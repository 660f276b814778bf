package jkiln.vm;

import jdk.internal.misc.InnocuousThread;
import jdk.internal.misc.Unsafe;

/**
 * How virtual threads sleep and wake in monitors. Releasing a lock must not allocate or run a scheduler's code, so it
 * only lists the thread that it wakes, and another thread submits that. A virtual thread that releases the lock in order
 * to wait is about to unmount, and leaves that to its carrier.
 */
@Internal
@Unchecked
public final class VirtualBlocking implements Runnable {
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    /** Its element is the thread that was listed last. */
    private static final Object[] LISTED = new Object[1];

    @RunTimeState private static volatile long unblockerEvent;

    private VirtualBlocking() {}

    public static void startUnblocker() {
        Thread thread = InnocuousThread.newThread("VirtualThread-unblocker", new VirtualBlocking());
        thread.setDaemon(true);
        thread.start();
        unblockerEvent = Threads.state(thread).event;
    }

    /** Waits to be woken or interrupted, or for some of the time. Returns the time that remains. */
    static long await(VirtualThread_Monitors thread, long nanos) {
        boolean isTimed = nanos != Events.FOREVER;
        long start = isTimed ? System.nanoTime() : 0;
        if (!thread.unmountToWait(isTimed ? (nanos - 1) / NANOS_PER_MILLI + 1 : 0)) {
            passOnSuccessor(thread);
            Thread_State carrier = Threads.carrier();
            Threads.setStatus(carrier, isTimed ? Threads.WAITING_TIMED : Threads.WAITING);
            Events.sleep(carrier.event, nanos);
            Threads.setStatus(carrier, Threads.RUNNABLE);
        }
        return isTimed ? nanos - (System.nanoTime() - start) : nanos;
    }

    /**
     * Waits until the thread is out of the queue of contenders. A pinned one leaves it after a while, since the lock
     * may have been offered to a thread that finds no carrier.
     */
    static void awaitTurn(VirtualThread_Monitors thread, Object object) {
        Thread_State state = (Thread_State) (Object) thread;
        while (state.queue != MonitorQueues.NONE) {
            if (!thread.unmountToEnter()) {
                Thread_State carrier = Threads.carrier();
                Threads.setStatus(carrier, Threads.BLOCKED);
                Events.sleep(carrier.event, 10 * NANOS_PER_MILLI);
                Threads.setStatus(carrier, Threads.RUNNABLE);
                MonitorQueues.remove(state, object, MonitorQueues.CONTENDERS);
            }
        }
    }

    static void wake(VirtualThread_Monitors thread) {
        // It may be pinned. Otherwise its carrier takes the signal for a spurious one.
        Thread carrier = thread.carrierThread;
        if (carrier != null) {
            Events.signal(Threads.state(carrier).event);
        }
        Thread_State current = Threads.current();
        if (current.queue == MonitorQueues.WAITERS && (Object) current instanceof VirtualThread_Monitors waiting) {
            waiting.successor = thread;
        } else {
            list(thread);
        }
    }

    /** For a thread that has given up its lock to wait, but has not unmounted after all. */
    static void passOnSuccessor(VirtualThread_Monitors thread) {
        if (thread.successor != null) {
            list(thread.successor);
            thread.successor = null;
        }
    }

    private static void list(VirtualThread_Monitors thread) {
        if (thread.compareAndSetOnWaitingList(false, true)) {
            Object last;
            do {
                last = UNSAFE.getReferenceVolatile(LISTED, Unsafe.ARRAY_OBJECT_BASE_OFFSET);
                thread.next = (VirtualThread_Monitors) last;
            } while (!UNSAFE.compareAndSetReference(LISTED, Unsafe.ARRAY_OBJECT_BASE_OFFSET, last, thread));
            if (last == null) {
                Events.signal(unblockerEvent);
            }
        }
    }

    @Override
    public void run() {
        while (true) {
            while (unblockListed()) {}
            Events.sleep(Threads.current().event, Events.FOREVER);
        }
    }

    /** Returns whether there were any. */
    private static boolean unblockListed() {
        var thread = (VirtualThread_Monitors) UNSAFE.getAndSetReference(LISTED, Unsafe.ARRAY_OBJECT_BASE_OFFSET, null);
        boolean hasAny = thread != null;
        while (thread != null) {
            VirtualThread_Monitors next = thread.next;
            thread.next = null;
            thread.onWaitingList = false;
            try {
                thread.unblock();
            } catch (RuntimeException rejected) {
                Threads.reportUncaught(rejected);
            }
            thread = next;
        }
        return hasAny;
    }
}
