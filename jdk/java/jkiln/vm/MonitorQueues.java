package jkiln.vm;

import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.DontInline;

/**
 * The threads that are queued on monitors, in a table keyed by the identity hash. The threads themselves are the
 * links, so queueing never allocates. A spin lock guards each bucket's two queues.
 */
@Internal
@Unchecked
final class MonitorQueues {
    // Which queue a thread is in.
    static final int NONE = 0;
    static final int CONTENDERS = 1;
    static final int WAITERS = 2;

    private static final int BUCKETS = 128;
    private static final int SPINS = 32;
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final int[] GUARDS = new int[BUCKETS];
    /** The last thread of each queue, which is a ring. */
    private static final Thread_State[] LAST = new Thread_State[2 * BUCKETS];

    private MonitorQueues() {}

    /** Returns false, and does nothing, if the lock has become free. */
    static boolean addContender(Thread_State thread, Object object) {
        int bucket = lock(object);
        int status = Status.of(object);
        boolean isLocked = (status & Status.LOCKED) != 0 && Status.swap(object, status, status | Status.CONTENDED);
        if (isLocked) {
            add(bucket, CONTENDERS, thread, object);
        }
        unlockBucket(bucket);
        return isLocked;
    }

    /** Releases the object's lock, and wakes one contender to compete for it. */
    @DontInline
    static void unlock(Object object) {
        int bucket = lock(object);
        Thread_State next = take(bucket, CONTENDERS, object, null);
        boolean hasMore = next != null && before(bucket, CONTENDERS, object, null) != null;
        Status.change(object, Status.LOCKED | Status.CONTENDED, hasMore ? Status.CONTENDED : 0);
        if (next != null) {
            next.queue = NONE;
        }
        unlockBucket(bucket);
        if (next != null) {
            Events.signal(next.event);
        }
    }

    static void addWaiter(Thread_State thread, Object object) {
        int bucket = lock(object);
        add(bucket, WAITERS, thread, object);
        unlockBucket(bucket);
    }

    /** Returns false if the thread has been notified, and so is no waiter any more. */
    static boolean removeWaiter(Thread_State thread, Object object) {
        if (thread.queue != WAITERS) {
            return false;
        }
        int bucket = lock(object);
        boolean wasWaiting = thread.queue == WAITERS;
        if (wasWaiting) {
            take(bucket, WAITERS, object, thread);
            thread.queue = NONE;
        }
        unlockBucket(bucket);
        return wasWaiting;
    }

    /** Makes waiters contenders without waking them, since the caller still holds the lock. */
    static void notify(Object object, boolean all) {
        // Only an owner of the lock adds waiters, so none of this object's can appear meanwhile.
        if (LAST[index(bucket(object), WAITERS)] == null) {
            return;
        }
        int bucket = lock(object);
        Thread_State waiter;
        do {
            waiter = take(bucket, WAITERS, object, null);
            if (waiter != null) {
                Threads.setStatus(waiter, Threads.BLOCKED);
                add(bucket, CONTENDERS, waiter, object);
                Status.change(object, 0, Status.CONTENDED);
            }
        } while (all && waiter != null);
        unlockBucket(bucket);
    }

    private static void add(int bucket, int queue, Thread_State thread, Object object) {
        Thread_State last = LAST[index(bucket, queue)];
        if (last == null) {
            thread.nextQueued = thread;
        } else {
            thread.nextQueued = last.nextQueued;
            last.nextQueued = thread;
        }
        LAST[index(bucket, queue)] = thread;
        thread.monitor = object;
        thread.queue = queue;
    }

    /** Unlinks the object's first thread, or else the one that is wanted. */
    private static Thread_State take(int bucket, int queue, Object object, Thread_State wanted) {
        Thread_State previous = before(bucket, queue, object, wanted);
        if (previous == null) {
            return null;
        }
        Thread_State thread = previous.nextQueued;
        previous.nextQueued = thread.nextQueued;
        if (LAST[index(bucket, queue)] == thread) {
            LAST[index(bucket, queue)] = previous == thread ? null : previous;
        }
        thread.nextQueued = null;
        thread.monitor = null;
        return thread;
    }

    private static Thread_State before(int bucket, int queue, Object object, Thread_State wanted) {
        Thread_State last = LAST[index(bucket, queue)];
        for (Thread_State previous = last; previous != null; ) {
            Thread_State thread = previous.nextQueued;
            if (wanted == null ? thread.monitor == object : thread == wanted) {
                return previous;
            }
            previous = thread == last ? null : thread;
        }
        return null;
    }

    private static int bucket(Object object) {
        return IdentityHash.of(object) & BUCKETS - 1;
    }

    private static int index(int bucket, int queue) {
        return 2 * bucket + queue - CONTENDERS;
    }

    private static int lock(Object object) {
        int bucket = bucket(object);
        for (int spins = 0; !UNSAFE.compareAndSetInt(GUARDS, guardOffset(bucket), 0, 1); spins++) {
            if (spins < SPINS) {
                Events.pause();
            } else {
                Events.yieldProcessor();
            }
        }
        return bucket;
    }

    private static void unlockBucket(int bucket) {
        UNSAFE.putIntVolatile(GUARDS, guardOffset(bucket), 0);
    }

    private static long guardOffset(int bucket) {
        return Unsafe.ARRAY_INT_BASE_OFFSET + (long) bucket * Unsafe.ARRAY_INT_INDEX_SCALE;
    }
}
