package java.lang;

import java.util.concurrent.ForkJoinPool;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.ContinuationScope;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Reads;
import jkiln.vm.Replace;

/** Lets the class be initialized at build time, so that switching reads no static field, and drops JVM TI's hooks. */
@Patch
final class VirtualThread_Scheduling {
    @Alias private static Unsafe U;
    @Alias private static ContinuationScope VTHREAD_SCOPE;
    @Alias private static long STATE;
    @Alias private static long PARK_PERMIT;
    @Alias private static long CARRIER_THREAD;
    @Alias private static long TERMINATION;
    @Alias private static long ON_WAITING_LIST;

    @Replace("<clinit>")
    private static void initialize() {
        U = Unsafe.getUnsafe();
        VTHREAD_SCOPE = new ContinuationScope("VirtualThreads");
        STATE = U.objectFieldOffset(VirtualThread.class, "state");
        PARK_PERMIT = U.objectFieldOffset(VirtualThread.class, "parkPermit");
        CARRIER_THREAD = U.objectFieldOffset(VirtualThread.class, "carrierThread");
        TERMINATION = U.objectFieldOffset(VirtualThread.class, "termination");
        ON_WAITING_LIST = U.objectFieldOffset(VirtualThread.class, "onWaitingList");
    }

    @Reads("DEFAULT_SCHEDULER")
    private static ForkJoinPool scheduler() {
        return VirtualThreadScheduler.POOL;
    }

    @Alias
    static native ForkJoinPool createDefaultScheduler();

    @Replace
    private void notifyJvmtiStart() {}

    @Replace
    private void notifyJvmtiEnd() {}

    @Replace
    private void notifyJvmtiMount(boolean hides) {}

    @Replace
    private void notifyJvmtiUnmount(boolean hides) {}

    @Replace
    private static void notifyJvmtiDisableSuspend(boolean enters) {}

    @Replace
    private static void postPinnedEvent(String operation) {}
}
