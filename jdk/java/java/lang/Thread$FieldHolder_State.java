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

    private Thread$FieldHolder_State() {}
}
