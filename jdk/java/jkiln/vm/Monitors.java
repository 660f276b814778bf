package jkiln.vm;

import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;

/**
 * Object locks. The status word says only that an object is locked; its owner lists it in a stack of its own, where
 * a null above an entry marks a reentry. Slot 0 of that stack stays empty.
 *
 * <p>Nothing here tests for stack overflow, which would leave a lock half taken or never released.
 */
@Internal
@Unchecked
public final class Monitors {
    private static final int INITIAL_DEPTH = 16;
    private static final int SPINS = 64;
    // The stack is accessed through Unsafe so that the inlined paths have no checks.
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** The stack of a virtual thread until it first locks, which many never do. */
    private static final Object[] NO_LOCKS = new Object[2];

    private Monitors() {}

    public static void prepareLazily(Thread_State thread) {
        if (thread.locks == null) {
            thread.locks = NO_LOCKS;
        }
    }

    static void prepare(Thread_State thread) {
        thread.locks = new Object[INITIAL_DEPTH];
        thread.lockLimit = INITIAL_DEPTH - 2;
    }

    static void enter(Object object) {
        Thread_State thread = Threads.current();
        int top = thread.topLock;
        if (top < thread.lockLimit && tryLock(object)) {
            put(thread, top + 1, object);
            thread.topLock = top + 1;
        } else {
            enterSlowly(thread, object);
        }
    }

    static void exit(Object object) {
        Thread_State thread = Threads.current();
        int top = thread.topLock;
        if (get(thread, top) == object) {
            put(thread, top, null);
            thread.topLock = top - 1;
            unlock(object);
        } else {
            exitSlowly(thread, object);
        }
    }

    public static boolean holdsLock(Object object) {
        return lastEntry(Threads.current(), object) != 0;
    }

    public static void notify(Object object, boolean all) {
        requireOwner(Threads.current(), object);
        // Waiting assigns a hash, so an object without one has no waiters.
        if (Threads.areMany && Status.of(object) >>> Status.HASH_SHIFT != 0) {
            MonitorQueues.notify(object, all);
        }
    }

    /** The object's entries stay on the lock stack, which nothing reads until the lock is held again. */
    public static void await(Object object, long millis) throws InterruptedException {
        Thread_State thread = Threads.current();
        requireOwner(thread, object);
        VirtualThread_Monitors virtual = (Object) thread instanceof VirtualThread_Monitors it ? it : null;
        boolean notified = false;
        if (!thread.interrupted) {
            long nanos = millis == 0 ? Events.FOREVER : Events.nanosOf(millis);
            Threads.setStatus(thread, millis == 0 ? Threads.WAITING : Threads.WAITING_TIMED);
            if (virtual != null) {
                virtual.notified = false;
            }
            MonitorQueues.addWaiter(thread, object);
            unlock(object);
            while (thread.queue == MonitorQueues.WAITERS && !thread.interrupted && nanos > 0) {
                nanos = virtual != null ? VirtualBlocking.await(virtual, nanos) : Events.sleep(thread.event, nanos);
            }
            if (virtual != null) {
                VirtualBlocking.passOnSuccessor(virtual);
            }
            notified = !MonitorQueues.remove(thread, object, MonitorQueues.WAITERS);
            awaitTurn(thread, object);
            contend(thread, object);
        }
        if (!notified && thread.interrupted) {
            // For a virtual thread, the caller clears it together with the carrier's.
            if (virtual == null) {
                thread.interrupted = false;
            }
            throw new InterruptedException();
        }
    }

    @ForceInline
    private static boolean tryLock(Object object) {
        int status = Status.of(object);
        if ((status & Status.LOCKED) != 0) {
            return false;
        }
        if (Threads.areMany) {
            return Status.swap(object, status, status | Status.LOCKED);
        }
        Status.set(object, status | Status.LOCKED);
        return true;
    }

    @ForceInline
    private static void unlock(Object object) {
        int status = Status.of(object);
        if (!Threads.areMany) {
            Status.set(object, status - Status.LOCKED);
        } else if (!Status.swap(object, status & ~Status.CONTENDED, status & ~(Status.CONTENDED | Status.LOCKED))) {
            MonitorQueues.unlock(object);
        }
    }

    @DontInline
    private static void enterSlowly(Thread_State thread, Object object) {
        int top = thread.topLock;
        if (top >= thread.lockLimit) {
            Object[] larger = new Object[2 * thread.locks.length + 1];
            for (int index = 1; index <= top; index++) {
                UNSAFE.putReference(larger, offset(index), get(thread, index));
            }
            thread.locks = larger;
            thread.lockLimit = larger.length - 2;
        }
        boolean isReentry = (Status.of(object) & Status.LOCKED) != 0 && lastEntry(thread, object) != 0;
        if (!isReentry) {
            contend(thread, object);
        }
        put(thread, top + 1, object);
        thread.topLock = isReentry ? top + 2 : top + 1;
    }

    /** Handles reentries, and bytecode that releases its locks out of order. */
    @DontInline
    private static void exitSlowly(Thread_State thread, Object object) {
        int entry = requireOwner(thread, object);
        int top = thread.topLock;
        boolean isReentry = entry < top && get(thread, entry + 1) == null;
        int width = isReentry ? 2 : 1;
        for (int index = entry; index <= top; index++) {
            put(thread, index, index + width <= top ? get(thread, index + width) : null);
        }
        thread.topLock = top - width;
        if (!isReentry) {
            unlock(object);
        }
    }

    private static void contend(Thread_State thread, Object object) {
        int spins = 0;
        while (!tryLock(object)) {
            // Behind queued threads, spinning would only take the processor from the owner.
            if (spins++ < SPINS && (Status.of(object) & Status.CONTENDED) == 0) {
                Events.pause();
            } else if (Threads.areMany && MonitorQueues.addContender(thread, object)) {
                Threads.setStatus(thread, Threads.BLOCKED);
                awaitTurn(thread, object);
                spins = 0;
            }
        }
        if (thread.eetop != 0 && thread.holder.threadStatus != Threads.RUNNABLE) {
            Threads.setStatus(thread, Threads.RUNNABLE);
        }
    }

    private static void awaitTurn(Thread_State thread, Object object) {
        if ((Object) thread instanceof VirtualThread_Monitors virtual) {
            VirtualBlocking.awaitTurn(virtual, object);
        }
        while (thread.queue != MonitorQueues.NONE) {
            Events.sleep(thread.event, Events.FOREVER);
        }
    }

    private static int requireOwner(Thread_State thread, Object object) {
        int entry = lastEntry(thread, object);
        if (entry == 0) {
            throw new IllegalMonitorStateException("current thread is not owner");
        }
        return entry;
    }

    /** Zero if the thread does not hold the lock. */
    private static int lastEntry(Thread_State thread, Object object) {
        int index = thread.topLock;
        while (index > 0 && get(thread, index) != object) {
            index--;
        }
        return index;
    }

    @ForceInline
    private static Object get(Thread_State thread, int index) {
        return UNSAFE.getReference(thread.locks, offset(index));
    }

    @ForceInline
    private static void put(Thread_State thread, int index, Object object) {
        UNSAFE.putReference(thread.locks, offset(index), object);
    }

    @ForceInline
    private static long offset(int index) {
        return Unsafe.ARRAY_OBJECT_BASE_OFFSET + (long) index * Unsafe.ARRAY_OBJECT_INDEX_SCALE;
    }
}
