package com.sun.management;

import com.sun.management.internal.GcInfoBuilder_Natives;
import java.lang.management.MemoryUsage_Access;
import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Lets the support make these. */
@Patch
public final class GcInfo_Access {
    @Alias
    public GcInfo_Access(GcInfoBuilder_Natives builder, long number, long start, long end, MemoryUsage_Access[] before,
            MemoryUsage_Access[] after, Object[] extras) {}
}
