package sun.management;

import jdk.internal.misc.VM;
import jkiln.management.Probes;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Platform;
import jkiln.vm.Replace;
import jkiln.vm.Threads;

/** The figures of the whole process. All classes count as loaded from the start. */
@Patch
final class VMManagementImpl_Natives {
    @Alias private static boolean compTimeMonitoringSupport;
    @Alias private static boolean threadContentionMonitoringSupport;
    @Alias private static boolean currentThreadCpuTimeSupport;
    @Alias private static boolean otherThreadCpuTimeSupport;
    @Alias private static boolean objectMonitorUsageSupport;
    @Alias private static boolean synchronizerUsageSupport;
    @Alias private static boolean threadAllocatedMemorySupport;

    private long startTime;

    @Replace
    private static String getVersion0() {
        return "4.0";
    }

    @Replace
    private static void initOptionalSupportFields() {
        compTimeMonitoringSupport = true;
        threadContentionMonitoringSupport = true;
        currentThreadCpuTimeSupport = true;
        otherThreadCpuTimeSupport = true;
        objectMonitorUsageSupport = true;
        synchronizerUsageSupport = true;
        threadAllocatedMemorySupport = true;
    }

    @Replace
    public boolean isThreadContentionMonitoringEnabled() {
        return Threads.timesContention;
    }

    @Replace
    public boolean isThreadCpuTimeEnabled() {
        return true;
    }

    @Replace
    public boolean isThreadAllocatedMemoryEnabled() {
        return true;
    }

    @Replace
    public boolean isGcNotificationSupported() {
        return true;
    }

    @Replace
    public long getTotalClassCount() {
        return Probes.classCount();
    }

    @Replace
    public long getUnloadedClassCount() {
        return 0;
    }

    @Replace
    public boolean getVerboseClass() {
        return ClassLoadingImpl_Natives.isVerbose;
    }

    @Replace
    public boolean getVerboseGC() {
        return Probes.logsCollections();
    }

    @Replace
    private int getProcessId() {
        return Probes.processId();
    }

    @Replace
    public String[] getVmArguments0() {
        return VM.getRuntimeArguments();
    }

    @Replace
    public synchronized long getStartupTime() {
        if (startTime == 0) {
            startTime = System.currentTimeMillis() - getUptime0();
        }
        return startTime;
    }

    @Replace
    private long getUptime0() {
        return Probes.uptimeMicros() / 1000;
    }

    @Replace
    public int getAvailableProcessors() {
        return Platform.processors();
    }

    @Replace
    public long getTotalCompileTime() {
        return 0;
    }

    @Replace
    public long getTotalThreadCount() {
        return Threads.started;
    }

    @Replace
    public int getLiveThreadCount() {
        return Threads.all().length;
    }

    @Replace
    public int getPeakThreadCount() {
        return Threads.peak;
    }

    @Replace
    public int getDaemonThreadCount() {
        int count = 0;
        for (Thread thread : Threads.all()) {
            count += thread.isDaemon() ? 1 : 0;
        }
        return count;
    }
}
