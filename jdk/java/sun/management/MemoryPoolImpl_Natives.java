package sun.management;

import java.lang.management.MemoryManagerMXBean_Access;
import java.lang.management.MemoryUsage_Access;
import jkiln.management.CollectionWatcher;
import jkiln.management.Pools;
import jkiln.management.Probes;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** One of the {@link Pools}. Its thresholds are checked after each collection. */
@Patch
public final class MemoryPoolImpl_Natives {
    @Alias private long usageThreshold;
    @Alias private long collectionThreshold;
    @Alias private Sensor_Access usageSensor;
    @Alias private Sensor_Access gcSensor;

    private int number;

    @Alias
    public MemoryPoolImpl_Natives(String name, boolean isHeap, long usageThreshold, long collectionThreshold) {}

    public MemoryPoolImpl_Natives numbered(int pool) {
        number = pool;
        return this;
    }

    /** The usage threshold is reported once each time that it is crossed, and the other at each collection. */
    public void checkThresholds(MemoryUsage_Access usage, boolean wasCollected) {
        long forUsage;
        long forCollection;
        synchronized (this) {
            forUsage = usageThreshold;
            forCollection = collectionThreshold;
        }
        if (forUsage <= 0 || usage.getUsed() < forUsage) {
            usageSensor.clear();
        } else if (!usageSensor.isOn()) {
            usageSensor.trigger(1, usage);
        }
        if (wasCollected && forCollection > 0 && usage.getUsed() >= forCollection) {
            gcSensor.trigger(1, usage);
        } else if (wasCollected) {
            gcSensor.clear();
        }
    }

    @Replace
    private MemoryUsage_Access getUsage0() {
        return Pools.usage(number, Probes.spaces(), 0);
    }

    @Replace
    private MemoryUsage_Access getPeakUsage0() {
        if (number >= Probes.SPACES) {
            return getUsage0();
        }
        long[] spaces = Probes.spaces();
        long peak = spaces[2 * Probes.SPACES + number];
        return Pools.usage(number, peak, Math.max(peak, spaces[2 * number + 1]));
    }

    @Replace
    private MemoryUsage_Access getCollectionUsage0() {
        if (number >= Probes.SPACES) {
            return null;
        }
        long[] last = Probes.lastCollection(Probes.FULL);
        long[] young = number == Pools.OLD ? null : Probes.lastCollection(Probes.YOUNG);
        if (young != null && (last == null || young[Probes.END] > last[Probes.END])) {
            last = young;
        }
        return last == null ? Pools.usage(number, 0, 0) : Pools.usage(number, last, Probes.AFTER);
    }

    @Replace
    private void resetPeakUsage0() {
        if (number < Probes.SPACES) {
            Probes.resetPeak(number);
        }
    }

    @Replace
    private MemoryManagerMXBean_Access[] getMemoryManagers0() {
        return Pools.managersOf(number);
    }

    @Replace
    private void setUsageThreshold0(long current, long wanted) {
        CollectionWatcher.start();
    }

    @Replace
    private void setCollectionThreshold0(long current, long wanted) {
        CollectionWatcher.start();
    }

    @Replace
    private void setPoolUsageSensor(Sensor_Access sensor) {}

    @Replace
    private void setPoolCollectionSensor(Sensor_Access sensor) {}
}
