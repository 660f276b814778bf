package com.sun.management;

import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Lets the support say where an option comes from. */
@Patch
public final class VMOption$Origin_Access {
    @Alias public static VMOption$Origin_Access DEFAULT;
    @Alias public static VMOption$Origin_Access ENVIRON_VAR;

    private VMOption$Origin_Access() {}
}
