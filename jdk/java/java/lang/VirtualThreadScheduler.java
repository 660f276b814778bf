package java.lang;

import java.util.concurrent.ForkJoinPool;
import jkiln.vm.VirtualBlocking;

/** Holds the default scheduler, which the run's properties and processors decide. */
final class VirtualThreadScheduler {
    static final ForkJoinPool POOL = VirtualThread_Scheduling.createDefaultScheduler();

    static {
        // It cannot start later: the monitors' code, which gives it work, must not allocate or lock.
        VirtualBlocking.startUnblocker();
    }

    private VirtualThreadScheduler() {}
}
