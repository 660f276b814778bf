package java.lang;

import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** What HotSpot keeps in its own thread structure, and the members through which the glue runs a thread. */
@Patch
public final class Thread_State {
    /** Not zero while the thread is alive. */
    @Alias public volatile long eetop;
    @Alias public long tid;
    @Alias public volatile boolean interrupted;
    @Alias public Thread$FieldHolder_State holder;

    /** What it sleeps on. */
    public long event;
    public volatile boolean hasPermit;

    /** The stack of the locks that it holds, the index of its top, and the top at which it must grow. */
    public Object[] locks;
    public int topLock;
    public int lockLimit;

    /** Which of which monitor's queues it is in. */
    public volatile int queue;
    public Object monitor;
    public Thread_State nextQueued;
    public Thread_State previousQueued;
    /** Its branches in the tree of queues. */
    public Thread_State evenQueues;
    public Thread_State oddQueues;

    public Thread_State olderThread;
    public Thread_State newerThread;
    public boolean keepsProcessAlive;

    public long hashState;
    public boolean isMakingOutOfMemoryError;
    Object[] scopedValues;

    private Thread_State() {}

    @Alias
    public static native Thread currentCarrierThread();

    @Alias
    public native void exit();

    @Alias
    public native void dispatchUncaughtException(Throwable failure);
}
