package sun.management;

import java.lang.management.MemoryPoolMXBean_Access;
import jkiln.management.Pools;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** A manager has a range of the pools. */
@Patch
public final class MemoryManagerImpl_Natives {
    public int firstPool;
    public int endPool;

    @Alias
    public MemoryManagerImpl_Natives(String name) {}

    public MemoryManagerImpl_Natives managing(int first, int end) {
        firstPool = first;
        endPool = end;
        return this;
    }

    @Replace
    private MemoryPoolMXBean_Access[] getMemoryPools0() {
        return Pools.range(firstPool, endPool);
    }
}
