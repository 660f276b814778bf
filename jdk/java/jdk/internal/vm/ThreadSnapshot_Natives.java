package jdk.internal.vm;

import java.util.concurrent.locks.LockSupport;
import jkiln.management.ThreadReport;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** One thread of {@code HotSpotDiagnosticMXBean.dumpThreads}, which also lists the virtual ones. */
@Patch
final class ThreadSnapshot_Natives {
    // The JDK's numbers for what a thread waits for.
    private static final int PARKED = 0;
    private static final int ENTERING = 1;

    @Alias private String name;
    @Alias private Thread carrierThread;
    @Alias private StackTraceElement[] stackTrace;
    @Alias private ThreadSnapshot$ThreadLock_Natives[] locks;
    @Alias private int blockerTypeOrdinal;
    @Alias private Object blockerObject;

    private Thread.State state;

    @Alias
    private ThreadSnapshot_Natives() {}

    @Replace
    Thread.State threadState() {
        return state;
    }

    @Replace
    private static ThreadSnapshot_Natives create(Thread thread) {
        ThreadSnapshot_Natives snapshot = new ThreadSnapshot_Natives();
        snapshot.name = thread.getName();
        snapshot.state = thread.getState();
        if ((Object) thread instanceof VirtualThread_Monitors virtual) {
            snapshot.carrierThread = virtual.carrierThread;
        }
        // There may be a million of these, so they stop no other thread.
        if (thread.isVirtual() && snapshot.carrierThread == null) {
            Thread_State waiting = (Thread_State) (Object) thread;
            Object monitor = waiting.monitor;
            snapshot.stackTrace = thread.getStackTrace();
            snapshot.blockerObject = monitor != null ? monitor : LockSupport.getBlocker(thread);
            snapshot.blockerTypeOrdinal = monitor == null ? PARKED : Math.max(waiting.queue, ENTERING);
        } else {
            snapshot.fill(ThreadReport.of(new Thread[] {thread}, Integer.MAX_VALUE)[0]);
        }
        return thread.isAlive() ? snapshot : null;
    }

    private void fill(ThreadReport report) {
        stackTrace = report.frames;
        blockerObject = report.awaited;
        blockerTypeOrdinal = report.wait;
        locks = new ThreadSnapshot$ThreadLock_Natives[report.monitors.length];
        for (int index = 0; index < locks.length; index++) {
            locks[index] = new ThreadSnapshot$ThreadLock_Natives();
            locks[index].obj = report.monitors[index];
            locks[index].depth = report.depths[index];
        }
    }
}
