package java.lang.management;

import jkiln.vm.Patch;

/** Lets the support name this type, which lies outside {@code java.base}. */
@Patch
public final class MemoryPoolMXBean_Access {
    private MemoryPoolMXBean_Access() {}
}
