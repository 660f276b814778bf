package com.sun.management.internal;

import com.sun.management.ThreadMXBean_Access;
import jkiln.management.SharedThreadBean;
import jkiln.vm.Patch;
import jkiln.vm.Reads;

/** The component for threads. */
@Patch
final class PlatformMBeanProviderImpl$2_Shared {
    @Reads("threadMBean")
    private ThreadMXBean_Access shared() {
        return (ThreadMXBean_Access) SharedThreadBean.INSTANCE;
    }
}
