package com.sun.management;

import jkiln.vm.Patch;

/** Lets the support name this type, which lies outside {@code java.base}. */
@Patch
public final class ThreadMXBean_Access {
    private ThreadMXBean_Access() {}
}
