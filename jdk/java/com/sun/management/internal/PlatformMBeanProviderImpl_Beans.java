package com.sun.management.internal;

import java.lang.management.OperatingSystemMXBean_Access;
import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Lets the support get the bean for the operating system. */
@Patch
public final class PlatformMBeanProviderImpl_Beans {
    private PlatformMBeanProviderImpl_Beans() {}

    @Alias
    public static native OperatingSystemMXBean_Access getOperatingSystemMXBean();
}
