package com.sun.management.internal;

import jkiln.management.Probes;
import jkiln.management.ProcFiles;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The machine's figures. The JDK itself applies a container's limits to them. */
@Patch
final class OperatingSystemImpl_Natives {
    @Replace
    private static void initialize0() {}

    @Replace
    private long getCommittedVirtualMemorySize0() {
        return ProcFiles.virtualSize();
    }

    @Replace
    private long getFreeMemorySize0() {
        return ProcFiles.memory("MemFree");
    }

    @Replace
    private long getTotalMemorySize0() {
        return ProcFiles.memory("MemTotal");
    }

    @Replace
    private long getFreeSwapSpaceSize0() {
        return ProcFiles.memory("SwapFree");
    }

    @Replace
    private long getTotalSwapSpaceSize0() {
        return ProcFiles.memory("SwapTotal");
    }

    @Replace
    private long getMaxFileDescriptorCount0() {
        return Probes.descriptorLimit();
    }

    @Replace
    private long getOpenFileDescriptorCount0() {
        return ProcFiles.openDescriptors();
    }

    @Replace
    private long getProcessCpuTime0() {
        return Probes.processNanos();
    }

    @Replace
    private double getProcessCpuLoad0() {
        return ProcFiles.processLoad();
    }

    @Replace
    private double getCpuLoad0() {
        return ProcFiles.load("cpu");
    }

    @Replace
    private double getSingleCpuLoad0(int processor) {
        return ProcFiles.load("cpu" + processor);
    }

    @Replace
    private int getHostConfiguredCpuCount0() {
        return Probes.countProcessors(false);
    }

    @Replace
    private int getHostOnlineCpuCount0() {
        return Probes.countProcessors(true);
    }

    @Replace
    private long getHostTotalCpuTicks0() {
        return ProcFiles.totalProcessorTime();
    }
}
