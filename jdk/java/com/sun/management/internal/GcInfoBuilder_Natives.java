package com.sun.management.internal;

import com.sun.management.GcInfo_Access;
import java.lang.management.GarbageCollectorMXBean_Access;
import java.lang.management.MemoryUsage_Access;
import jkiln.management.Pools;
import jkiln.management.Probes;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** A collection has one attribute beyond the standard ones, as in HotSpot. */
@Patch
public final class GcInfoBuilder_Natives {
    private GcInfoBuilder_Natives() {}

    GcInfo_Access describe(long[] record) {
        return new GcInfo_Access(this, record[Probes.NUMBER], record[Probes.START] / 1000, record[Probes.END] / 1000,
                Pools.usages(record, Probes.BEFORE), Pools.usages(record, Probes.AFTER), new Object[] {1});
    }

    @Replace
    private int getNumGcExtAttributes(GarbageCollectorMXBean_Access collector) {
        return 1;
    }

    @Replace
    private void fillGcAttributeInfo(
            GarbageCollectorMXBean_Access collector, int count, String[] names, char[] types, String[] descriptions) {
        names[0] = "GcThreadCount";
        types[0] = 'I';
        descriptions[0] = "Number of GC threads";
    }

    @Replace
    private GcInfo_Access getLastGcInfo0(GarbageCollectorMXBean_Access collector, int count, Object[] values, char[] types,
            MemoryUsage_Access[] before, MemoryUsage_Access[] after) {
        long[] last = Probes.lastCollection(Pools.depthOf(collector));
        return last == null ? null : describe(last);
    }
}
