package com.sun.management.internal;

import com.sun.management.GcInfo_Access;
import jkiln.management.CollectionWatcher;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Describes single collections. */
@Patch
public final class GarbageCollectorExtImpl_Natives {
    @Alias
    public GarbageCollectorExtImpl_Natives(String name) {}

    public void announce(long[] record, String action, String cause) {
        createGCNotification(System.currentTimeMillis(), getName(), action, cause, getGcInfoBuilder().describe(record));
    }

    @Alias
    native String getName();

    @Alias
    private native GcInfoBuilder_Natives getGcInfoBuilder();

    @Alias
    native void createGCNotification(long time, String name, String action, String cause, GcInfo_Access collection);

    @Replace
    private void setNotificationEnabled(com.sun.management.GarbageCollectorMXBean_Access collector, boolean isEnabled) {
        CollectionWatcher.start();
    }
}
