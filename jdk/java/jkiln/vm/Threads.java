package jkiln.vm;

import java.util.Arrays;
import jdk.internal.vm.annotation.ForceInline;

/** The life of platform threads. */
@Internal
public final class Threads {
    // The JVM TI states that a thread's status holds.
    static final int TERMINATED = 0x2;
    static final int RUNNABLE = 0x5;
    static final int SLEEPING = 0xe1;
    static final int WAITING = 0x191;
    static final int WAITING_TIMED = 0x1a1;
    static final int PARKED = 0x291;
    static final int PARKED_TIMED = 0x2a1;
    static final int BLOCKED = 0x401;
    private static final int IN_ANY_WAIT = 0x80;

    /** Whether threads add up the time that they are blocked and waiting. */
    @RunTimeState public static volatile boolean timesContention;

    /** Guards the fields below it. */
    private static final Object LOCK = new Object();

    /** The list of live threads, newest first. */
    @RunTimeState private static Thread_State newest;
    @RunTimeState private static int count;
    @RunTimeState private static int nonDaemons;
    @RunTimeState public static int peak;
    @RunTimeState public static long started;

    /** False until a second thread is about to start. Until then, locks need no atomic instructions. */
    @RunTimeState static boolean areMany;

    private Threads() {}

    @ForceInline
    @Unchecked
    static Thread_State current() {
        return state(Thread.currentThread());
    }

    /** The platform thread, which differs from the current one while that is virtual. */
    @ForceInline
    @Unchecked
    static Thread_State carrier() {
        return state(Thread_State.currentCarrierThread());
    }

    @ForceInline
    @Unchecked
    static Thread_State state(Thread thread) {
        return (Thread_State) (Object) thread;
    }

    /** A virtual thread has no status. The main thread waits and runs hooks after it has ended, which must not show. */
    @Unchecked
    static void setStatus(Thread_State thread, int status) {
        if (thread.eetop != 0) {
            Thread$FieldHolder_State holder = thread.holder;
            int before = holder.threadStatus;
            holder.threadStatus = status;
            count(holder, before, status);
        }
    }

    @Unchecked
    private static void count(Thread$FieldHolder_State holder, int before, int status) {
        holder.blockedCount += isBlocked(status) && before != status ? 1 : 0;
        holder.waitedCount += isWaiting(status) ? 1 : 0;
        if (timesContention) {
            long now = System.nanoTime();
            holder.blockedNanos += isBlocked(before) ? now - holder.statusSince : 0;
            holder.waitedNanos += isWaiting(before) ? now - holder.statusSince : 0;
            holder.statusSince = now;
        }
    }

    @Unchecked
    public static boolean isBlocked(int status) {
        return status == BLOCKED;
    }

    @Unchecked
    public static boolean isWaiting(int status) {
        return (status & IN_ANY_WAIT) != 0;
    }

    public static void resetPeak() {
        synchronized (LOCK) {
            peak = count;
        }
    }

    /** Makes the calling thread of the system the main thread. */
    static void adopt(Thread main) {
        Thread_State thread = state(main);
        thread.event = attach(main);
        Monitors.prepare(thread);
        enlist(thread);
    }

    public static void start(Thread thread) {
        prepare(thread);
        Thread_State state = state(thread);
        try {
            spawn(thread, state.holder.stackSize);
        } catch (Throwable failure) {
            delist(state);
            state.eetop = 0;
            state.holder.threadStatus = 0;
            Events.recycle(state.event);
            throw failure;
        }
    }

    /** Makes a thread alive as far as Java can tell. */
    static void prepare(Thread thread) {
        Thread_State state = state(thread);
        Monitors.prepare(state);
        state.event = Events.create();
        areMany = true;
        synchronized (LOCK) {
            enlist(state);
        }
    }

    public static ThreadGroup systemGroup() {
        return state(Build.mainThread()).holder.group.getParent();
    }

    /** A daemon of the system's thread group, which is not started yet. */
    static Thread newService(String name, Runnable task) {
        Thread thread = new Thread(systemGroup(), task, name, 0, false);
        thread.setDaemon(true);
        return thread;
    }

    /** The runtime calls this on each new thread. */
    static void run() {
        Thread thread = Thread.currentThread();
        // In a program that starts no thread, this lets the analysis drop the rest.
        if (areMany) {
            try {
                nameCurrent(thread.getName());
                thread.run();
            } catch (Throwable failure) {
                reportUncaught(failure);
            }
            end();
            Events.recycle(state(thread).event);
        }
    }

    static void reportUncaught(Throwable failure) {
        try {
            current().dispatchUncaughtException(failure);
        } catch (Throwable second) {
            try {
                System.err.print("\nException: " + second.getClass().getName()
                        + " thrown from the UncaughtExceptionHandler in thread \"" + Thread.currentThread().getName()
                        + "\"\n");
            } catch (Throwable third) {
                // There is no way left to say anything.
            }
        }
    }

    /** Ends the current thread as far as Java can tell. */
    static void end() {
        Thread_State thread = current();
        try {
            thread.exit();
        } catch (Throwable failure) {
            // As in HotSpot, the thread ends all the same.
        }
        synchronized (thread) {
            thread.holder.threadStatus = TERMINATED;
            thread.eetop = 0;
            thread.notifyAll();
        }
        delist(thread);
    }

    static void awaitNonDaemons() {
        synchronized (LOCK) {
            while (nonDaemons > 0) {
                try {
                    LOCK.wait();
                } catch (InterruptedException stale) {
                    // The main thread has ended, so its interrupt means nothing.
                }
            }
        }
    }

    /** The live platform threads, oldest first. */
    public static Thread[] all() {
        synchronized (LOCK) {
            Thread[] threads = new Thread[count];
            int first = count;
            for (Thread_State state = newest; state != null; state = state.olderThread) {
                Thread thread = (Thread) (Object) state;
                if (state.eetop != 0) {
                    threads[--first] = thread;
                }
            }
            return Arrays.copyOfRange(threads, first, count);
        }
    }

    private static void enlist(Thread_State thread) {
        thread.eetop = thread.event;
        thread.holder.threadStatus = RUNNABLE;
        thread.olderThread = newest;
        if (newest != null) {
            newest.newerThread = thread;
        }
        newest = thread;
        peak = Math.max(peak, ++count);
        started++;
        if (!thread.holder.daemon) {
            thread.keepsProcessAlive = true;
            nonDaemons++;
        }
    }

    private static void delist(Thread_State thread) {
        synchronized (LOCK) {
            if (thread.olderThread != null) {
                thread.olderThread.newerThread = thread.newerThread;
            }
            if (thread.newerThread != null) {
                thread.newerThread.olderThread = thread.olderThread;
            } else {
                newest = thread.olderThread;
            }
            thread.olderThread = thread.newerThread = null;
            count--;
            if (thread.keepsProcessAlive && --nonDaemons == 0) {
                LOCK.notifyAll();
            }
            thread.keepsProcessAlive = false;
        }
    }

    /** Returns the main thread's event. */
    private static native long attach(Thread thread);

    private static native void spawn(Thread thread, long stackSize);

    /** Sets the name that tools such as {@code top} show. */
    public static native void nameCurrent(String name);
}
