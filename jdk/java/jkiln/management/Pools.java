package jkiln.management;

import com.sun.management.internal.GarbageCollectorExtImpl_Natives;
import java.lang.management.MemoryManagerMXBean_Access;
import java.lang.management.MemoryPoolMXBean_Access;
import java.lang.management.MemoryUsage_Access;
import java.util.ArrayList;
import sun.management.MemoryManagerImpl_Natives;
import sun.management.MemoryPoolImpl_Natives;

/**
 * The memory pools and their managers. The collector works as HotSpot's serial one does, and so they have its names,
 * by which monitoring libraries know them.
 */
public final class Pools {
    public static final int OLD = 2;

    private static final int CODE = Probes.SPACES;
    private static final long NO_THRESHOLD = -1;

    /** The heap's spaces, the generated code, and the image with its classes and objects. */
    public static final MemoryPoolImpl_Natives[] ALL = {
        new MemoryPoolImpl_Natives("Eden Space", true, NO_THRESHOLD, 0).numbered(0),
        new MemoryPoolImpl_Natives("Survivor Space", true, NO_THRESHOLD, 0).numbered(1),
        new MemoryPoolImpl_Natives("Tenured Gen", true, 0, 0).numbered(OLD),
        new MemoryPoolImpl_Natives("CodeCache", false, NO_THRESHOLD, NO_THRESHOLD).numbered(CODE),
        new MemoryPoolImpl_Natives("Metaspace", false, NO_THRESHOLD, NO_THRESHOLD).numbered(CODE + 1),
    };

    /** The collectors come first, by their depths. */
    public static final MemoryManagerImpl_Natives[] MANAGERS = {
        ((MemoryManagerImpl_Natives) (Object) new GarbageCollectorExtImpl_Natives("Copy")).managing(0, OLD),
        ((MemoryManagerImpl_Natives) (Object) new GarbageCollectorExtImpl_Natives("MarkSweepCompact")).managing(0, CODE),
        new MemoryManagerImpl_Natives("CodeCacheManager").managing(CODE, CODE + 1),
        new MemoryManagerImpl_Natives("Metaspace Manager").managing(CODE + 1, CODE + 2),
    };

    private Pools() {}

    public static int depthOf(Object collector) {
        return collector == MANAGERS[Probes.YOUNG] ? Probes.YOUNG : Probes.FULL;
    }

    /** From numbers that have each space's sizes from {@code start} on. */
    public static MemoryUsage_Access usage(int pool, long[] numbers, int start) {
        if (pool >= CODE) {
            long size = pool == CODE ? Probes.codeSize() : Probes.imageSize();
            return new MemoryUsage_Access(size, size, size, -1);
        }
        return usage(pool, numbers[start + 2 * pool], numbers[start + 2 * pool + 1]);
    }

    /** The young spaces have no limits of their own. */
    public static MemoryUsage_Access usage(int space, long used, long committed) {
        long most = space == OLD ? Math.max(Runtime.getRuntime().maxMemory(), committed) : -1;
        return new MemoryUsage_Access(0, used, committed, most);
    }

    public static MemoryUsage_Access[] usages(long[] numbers, int start) {
        MemoryUsage_Access[] usages = new MemoryUsage_Access[ALL.length];
        for (int pool = 0; pool < usages.length; pool++) {
            usages[pool] = usage(pool, numbers, start);
        }
        return usages;
    }

    public static MemoryPoolMXBean_Access[] range(int first, int end) {
        MemoryPoolMXBean_Access[] pools = new MemoryPoolMXBean_Access[end - first];
        System.arraycopy(ALL, first, pools, 0, pools.length);
        return pools;
    }

    /** Those of one pool, or all for -1. */
    public static MemoryManagerMXBean_Access[] managersOf(int pool) {
        ArrayList<Object> managers = new ArrayList<>();
        for (MemoryManagerImpl_Natives manager : MANAGERS) {
            if (pool < 0 || manager.firstPool <= pool && pool < manager.endPool) {
                managers.add(manager);
            }
        }
        return managers.toArray(new MemoryManagerMXBean_Access[0]);
    }
}
