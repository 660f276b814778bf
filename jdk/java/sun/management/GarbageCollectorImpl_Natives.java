package sun.management;

import jkiln.management.Pools;
import jkiln.management.Probes;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Counts the collections of one depth. */
@Patch
final class GarbageCollectorImpl_Natives {
    @Replace
    public long getCollectionCount() {
        long[] last = Probes.lastCollection(Pools.depthOf(this));
        return last == null ? 0 : last[Probes.NUMBER];
    }

    @Replace
    public long getCollectionTime() {
        return Probes.collectionMicros(Pools.depthOf(this)) / 1000;
    }
}
