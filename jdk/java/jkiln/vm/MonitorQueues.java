package jkiln.vm;

import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.DontInline;

/**
 * The threads that are queued on monitors, in a table keyed by the identity hash. The threads themselves are the
 * links, so queueing never allocates.
 *
 * <p>An object's queue is a ring. The first thread of each is a node of a tree that branches on further bits of the
 * hash, since a million virtual threads may each wait on an object of their own. A spin lock guards each bucket's two trees.
 */
@Internal
@Unchecked
final class MonitorQueues {
    // Which queue a thread is in.
    static final int NONE = 0;
    static final int CONTENDERS = 1;
    static final int WAITERS = 2;

    private static final int BUCKET_BITS = 7;
    private static final int BUCKETS = 1 << BUCKET_BITS;
    private static final int SPINS = 32;
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final int[] GUARDS = new int[BUCKETS];
    private static final Thread_State[] ROOTS = new Thread_State[2 * BUCKETS];

    private MonitorQueues() {}

    /** Returns false, and does nothing, if the lock has become free. */
    static boolean addContender(Thread_State thread, Object object) {
        int bucket = lock(object);
        int status = Status.of(object);
        boolean isLocked = (status & Status.LOCKED) != 0 && Status.swap(object, status, status | Status.CONTENDED);
        if (isLocked) {
            add(CONTENDERS, thread, object);
        }
        unlockBucket(bucket);
        return isLocked;
    }

    /** Releases the object's lock, and wakes one contender to compete for it. */
    @DontInline
    static void unlock(Object object) {
        int bucket = lock(object);
        Thread_State next = first(CONTENDERS, object);
        boolean hasMore = next != null && next.nextQueued != next;
        Status.change(object, Status.LOCKED | Status.CONTENDED, hasMore ? Status.CONTENDED : 0);
        if (next != null) {
            unlink(next);
            next.queue = NONE;
        }
        unlockBucket(bucket);
        if ((Object) next instanceof VirtualThread_Monitors virtual) {
            VirtualBlocking.wake(virtual);
        } else if (next != null) {
            Events.signal(next.event);
        }
    }

    static void addWaiter(Thread_State thread, Object object) {
        int bucket = lock(object);
        add(WAITERS, thread, object);
        unlockBucket(bucket);
    }

    /** Returns false if another thread has taken it out of that queue already. */
    static boolean remove(Thread_State thread, Object object, int queue) {
        if (thread.queue != queue) {
            return false;
        }
        int bucket = lock(object);
        boolean wasQueued = thread.queue == queue;
        if (wasQueued) {
            unlink(thread);
            thread.queue = NONE;
        }
        unlockBucket(bucket);
        return wasQueued;
    }

    /** Makes waiters contenders without waking them, since the caller still holds the lock. */
    static void notify(Object object, boolean all) {
        // Only an owner of the lock adds waiters, so none of this object's can appear meanwhile.
        if (ROOTS[root(WAITERS, object)] == null) {
            return;
        }
        int bucket = lock(object);
        Thread_State waiter;
        do {
            waiter = first(WAITERS, object);
            if (waiter != null) {
                unlink(waiter);
                Threads.setStatus(waiter, Threads.BLOCKED);
                add(CONTENDERS, waiter, object);
                Status.change(object, 0, Status.CONTENDED);
                if ((Object) waiter instanceof VirtualThread_Monitors virtual) {
                    virtual.markNotified();
                }
            }
        } while (all && waiter != null);
        unlockBucket(bucket);
    }

    private static void add(int queue, Thread_State thread, Object object) {
        Thread_State first = first(queue, object);
        if (first == null) {
            thread.nextQueued = thread.previousQueued = thread;
            replaceNode(queue, object, thread);
        } else {
            thread.nextQueued = first;
            thread.previousQueued = first.previousQueued;
            first.previousQueued.nextQueued = thread;
            first.previousQueued = thread;
        }
        thread.monitor = object;
        thread.queue = queue;
    }

    private static void unlink(Thread_State thread) {
        Thread_State next = thread.nextQueued;
        next.previousQueued = thread.previousQueued;
        thread.previousQueued.nextQueued = next;
        if (first(thread.queue, thread.monitor) == thread) {
            Thread_State heir = next != thread ? next : takeLeafBelow(thread);
            if (heir != null) {
                heir.evenQueues = thread.evenQueues;
                heir.oddQueues = thread.oddQueues;
            }
            replaceNode(thread.queue, thread.monitor, heir);
        }
        thread.nextQueued = thread.previousQueued = thread.evenQueues = thread.oddQueues = null;
        thread.monitor = null;
    }

    /** Any node below another shares the bits that lead there, and so can take its place. */
    private static Thread_State takeLeafBelow(Thread_State node) {
        Thread_State leaf = node;
        while (leaf.evenQueues != null || leaf.oddQueues != null) {
            leaf = leaf.evenQueues != null ? leaf.evenQueues : leaf.oddQueues;
        }
        if (leaf == node) {
            return null;
        }
        replaceNode(leaf.queue, leaf.monitor, null);
        return leaf;
    }

    private static Thread_State first(int queue, Object object) {
        Thread_State node = ROOTS[root(queue, object)];
        for (int bits = IdentityHash.of(object) >>> BUCKET_BITS; node != null && node.monitor != object; bits >>>= 1) {
            node = (bits & 1) == 0 ? node.evenQueues : node.oddQueues;
        }
        return node;
    }

    /** Puts a node, or none, where the object's is or would be. */
    private static void replaceNode(int queue, Object object, Thread_State replacement) {
        Thread_State parent = null;
        Thread_State node = ROOTS[root(queue, object)];
        boolean isEven = false;
        for (int bits = IdentityHash.of(object) >>> BUCKET_BITS; node != null && node.monitor != object; bits >>>= 1) {
            parent = node;
            isEven = (bits & 1) == 0;
            node = isEven ? node.evenQueues : node.oddQueues;
        }
        if (parent == null) {
            ROOTS[root(queue, object)] = replacement;
        } else if (isEven) {
            parent.evenQueues = replacement;
        } else {
            parent.oddQueues = replacement;
        }
    }

    private static int bucket(Object object) {
        return IdentityHash.of(object) & BUCKETS - 1;
    }

    private static int root(int queue, Object object) {
        return 2 * bucket(object) + queue - CONTENDERS;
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
