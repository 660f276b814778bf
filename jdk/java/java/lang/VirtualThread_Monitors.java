package java.lang;

import jkiln.vm.Alias;
import jkiln.vm.Internal;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Unchecked;

/** The states in which a virtual thread waits for a monitor without its carrier. */
@Patch
@Internal
public final class VirtualThread_Monitors {
    @Alias private static int RUNNING;
    @Alias private static int BLOCKING;
    @Alias private static int BLOCKED;
    @Alias private static int WAITING;
    @Alias private static int WAIT;
    @Alias private static int TIMED_WAITING;
    @Alias private static int TIMED_WAIT;

    @Alias private volatile int state;
    @Alias private long timeout;
    @Alias public volatile boolean notified;
    @Alias public volatile boolean onWaitingList;
    @Alias public volatile VirtualThread_Monitors next;
    @Alias public volatile Thread carrierThread;

    /** The thread to unblock once this one has unmounted. */
    public VirtualThread_Monitors successor;

    private VirtualThread_Monitors() {}

    @Replace
    private void afterYield() {
        VirtualThread_Monitors woken = successor;
        if (woken == null) {
            publishState();
            return;
        }
        successor = null;
        try {
            publishState();
        } finally {
            woken.unblock();
        }
    }

    @Original("afterYield")
    private native void publishState();

    /** Unmounts until it is unblocked, or sooner. Returns false at once if it is pinned. */
    @Unchecked
    public boolean unmountToEnter() {
        return unmountIn(BLOCKING);
    }

    /** Likewise, but an interrupt also ends it, and so does a time that is not zero. */
    @Unchecked
    public boolean unmountToWait(long millis) {
        timeout = millis;
        return unmountIn(millis == 0 ? WAITING : TIMED_WAITING);
    }

    @Unchecked
    private boolean unmountIn(int transition) {
        state = transition;
        try {
            if (yieldContinuation()) {
                return true;
            }
        } catch (OutOfMemoryError | StackOverflowError noRoom) {
            // It waits on its carrier instead.
        }
        state = RUNNING;
        return false;
    }

    /** From now on it waits for the lock, and no longer for a notification. */
    @Unchecked
    public void markNotified() {
        notified = true;
        int seen = state;
        if (seen == WAIT || seen == TIMED_WAIT) {
            compareAndSetState(seen, BLOCKED);
        }
    }

    @Alias
    private native boolean yieldContinuation();

    @Alias
    @Unchecked
    private native boolean compareAndSetState(int expected, int value);

    @Alias
    @Unchecked
    public native boolean compareAndSetOnWaitingList(boolean expected, boolean value);

    @Alias
    public native void unblock();
}
