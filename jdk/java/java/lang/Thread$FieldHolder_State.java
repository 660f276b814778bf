package java.lang;

import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Lets the glue keep a thread's status. */
@Patch
public final class Thread$FieldHolder_State {
    @Alias public ThreadGroup group;
    @Alias public long stackSize;
    @Alias public volatile boolean daemon;
    @Alias public volatile int threadStatus;

    // For the management beans.
    public long blockedCount;
    public long waitedCount;
    public long blockedNanos;
    public long waitedNanos;
    /** By {@code System.nanoTime}, while contention is timed. */
    public long statusSince;

    private Thread$FieldHolder_State() {}
}
