package sun.management;

import java.lang.management.MemoryManagerMXBean_Access;
import java.lang.management.MemoryPoolMXBean_Access;
import java.lang.management.MemoryUsage_Access;
import jkiln.management.Pools;
import jkiln.management.Probes;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The sums of the pools. */
@Patch
final class MemoryImpl_Natives {
    @Replace
    private static MemoryPoolMXBean_Access[] getMemoryPools0() {
        return Pools.range(0, Pools.ALL.length);
    }

    @Replace
    private static MemoryManagerMXBean_Access[] getMemoryManagers0() {
        return Pools.managersOf(-1);
    }

    @Replace
    private MemoryUsage_Access getMemoryUsage0(boolean ofHeap) {
        if (!ofHeap) {
            long size = Probes.codeSize() + Probes.imageSize();
            return new MemoryUsage_Access(size, size, size, -1);
        }
        long[] spaces = Probes.spaces();
        long most = Runtime.getRuntime().maxMemory();
        long used = 0;
        long committed = 0;
        for (int space = 0; space < Probes.SPACES; space++) {
            used += spaces[2 * space];
            committed += spaces[2 * space + 1];
        }
        return new MemoryUsage_Access(Probes.initialHeap(), Math.min(used, most), Math.min(committed, most), most);
    }

    @Replace
    private void setVerboseGC(boolean value) {
        Probes.logCollections(value);
    }
}
