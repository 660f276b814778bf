package com.sun.management.internal;

import jkiln.vm.Alias;
import jkiln.vm.Patch;
import sun.management.VMManagement_Access;

/** Lets the support make the bean. */
@Patch
public final class HotSpotThreadImpl_Access {
    @Alias
    public HotSpotThreadImpl_Access(VMManagement_Access machine) {}
}
