package jdk.internal.platform;

import jkiln.management.Probes;
import jkiln.management.ProcFiles;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** What the JDK asks the JVM when it reads a container's limits. */
@Patch
final class CgroupMetrics_Natives {
    @Replace
    private static boolean isUseContainerSupport() {
        return !"false".equals(Probes.option("UseContainerSupport"));
    }

    @Replace
    private static boolean isContainerized0() {
        Metrics metrics = Container.metrics();
        return metrics.getMemoryLimit() >= 0 || metrics.getCpuQuota() > 0;
    }

    @Replace
    private static long getTotalMemorySize0() {
        return ProcFiles.memory("MemTotal");
    }

    @Replace
    private static long getTotalSwapSize0() {
        return ProcFiles.memory("SwapTotal");
    }
}
