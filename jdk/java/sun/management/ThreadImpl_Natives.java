package sun.management;

import java.lang.management.ThreadInfo_Access;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jkiln.management.Probes;
import jkiln.management.ThreadReport;
import jkiln.vm.Internal;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Threads;

/** The figures of platform threads. An id of zero stands for the current one. */
@Patch
@Internal
final class ThreadImpl_Natives {
    private static final long NANOS_PER_MILLI = 1_000_000;
    /** The bit of a status that says so. */
    private static final int ALIVE = 1;

    /** Null for each that is not alive. */
    private static Thread[] withIds(long... ids) {
        Map<Long, Thread> byId = new HashMap<>();
        for (Thread thread : Threads.all()) {
            byId.put(thread.threadId(), thread);
        }
        Thread[] threads = new Thread[ids.length];
        for (int index = 0; index < ids.length; index++) {
            threads[index] = byId.get(ids[index]);
        }
        return threads;
    }

    private static Thread withId(long id) {
        return id == 0 ? Thread.currentThread() : withIds(id)[0];
    }

    @Replace
    private static Thread[] getThreads() {
        return Threads.all();
    }

    @Replace
    private static void getThreadInfo1(long[] ids, int mostFrames, ThreadInfo_Access[] result) {
        System.arraycopy(dumpThreads0(ids, false, false, mostFrames), 0, result, 0, ids.length);
    }

    @Replace
    private static ThreadInfo_Access[] dumpThreads0(long[] ids, boolean monitors, boolean synchronizers, int mostFrames) {
        Thread[] threads = ids == null ? Threads.all() : withIds(ids);
        Object[] owned = synchronizers ? ThreadReport.elements(Probes.ownedSynchronizers(new Object[0])) : new Object[0];
        ThreadReport[] reports = ThreadReport.of(threads, mostFrames < 0 ? Integer.MAX_VALUE : mostFrames);
        ThreadInfo_Access[] infos = new ThreadInfo_Access[threads.length];
        for (int index = 0; index < infos.length; index++) {
            if ((reports[index].status & ALIVE) != 0) {
                infos[index] = describe(reports[index], monitors, owned);
            }
        }
        return infos;
    }

    private static ThreadInfo_Access describe(ThreadReport report, boolean showsMonitors, Object[] owned) {
        List<Object> synchronizers = new ArrayList<>();
        for (int index = 0; index < owned.length; index += 2) {
            if (owned[index] == report.thread) {
                synchronizers.add(owned[index + 1]);
            }
        }
        Thread$FieldHolder_State counts = ((Thread_State) (Object) report.thread).holder;
        return new ThreadInfo_Access(report.thread, report.status, report.awaited, report.holder,
                counts.blockedCount, millis(counts, counts.blockedNanos, Threads.isBlocked(report.status)),
                counts.waitedCount, millis(counts, counts.waitedNanos, Threads.isWaiting(report.status)),
                report.frames, showsMonitors ? report.monitors : null, report.depths, synchronizers.toArray());
    }

    private static long millis(Thread$FieldHolder_State counts, long past, boolean goesOn) {
        long since = counts.statusSince;
        return Threads.timesContention ? (past + (goesOn && since != 0 ? System.nanoTime() - since : 0)) / NANOS_PER_MILLI : -1;
    }

    @Replace
    private static long getThreadTotalCpuTime0(long id) {
        return processorNanos(withId(id), true);
    }

    @Replace
    private static long getThreadUserCpuTime0(long id) {
        return processorNanos(withId(id), false);
    }

    @Replace
    private static long getThreadAllocatedMemory0(long id) {
        return allocatedBy(withId(id));
    }

    @Replace
    private static void getThreadTotalCpuTime1(long[] ids, long[] result) {
        Thread[] threads = withIds(ids);
        Arrays.setAll(result, index -> processorNanos(threads[index], true));
    }

    @Replace
    private static void getThreadUserCpuTime1(long[] ids, long[] result) {
        Thread[] threads = withIds(ids);
        Arrays.setAll(result, index -> processorNanos(threads[index], false));
    }

    @Replace
    private static void getThreadAllocatedMemory1(long[] ids, long[] result) {
        Thread[] threads = withIds(ids);
        Arrays.setAll(result, index -> allocatedBy(threads[index]));
    }

    private static long processorNanos(Thread thread, boolean countsKernel) {
        return thread == null ? -1 : Probes.processorNanos(thread, countsKernel);
    }

    private static long allocatedBy(Thread thread) {
        return thread == null ? -1 : Probes.allocatedBy(thread);
    }

    @Replace
    private static long getTotalThreadAllocatedMemory() {
        return Probes.allocatedByAll();
    }

    /** Both are always measured. */
    @Replace
    private static void setThreadCpuTimeEnabled0(boolean isEnabled) {}

    @Replace
    private static void setThreadAllocatedMemoryEnabled0(boolean isEnabled) {}

    @Replace
    private static void setThreadContentionMonitoringEnabled0(boolean isEnabled) {
        Threads.timesContention = isEnabled;
    }

    @Replace
    private static void resetContentionTimes0(long id) {
        for (Thread thread : Threads.all()) {
            Thread$FieldHolder_State counts = ((Thread_State) (Object) thread).holder;
            counts.blockedNanos = counts.waitedNanos = 0;
            counts.statusSince = System.nanoTime();
        }
    }

    @Replace
    public long[] findMonitorDeadlockedThreads() {
        long[] ids = Probes.deadlocked(false);
        return ids.length == 0 ? null : ids;
    }

    @Replace
    public long[] findDeadlockedThreads() {
        long[] ids = Probes.deadlocked(true);
        return ids.length == 0 ? null : ids;
    }

    @Replace
    private static void resetPeakThreadCount0() {
        Threads.resetPeak();
    }
}
