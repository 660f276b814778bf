package java.lang.management;

import jkiln.vm.Patch;

/** Lets the support name this type, which lies outside {@code java.base}. */
@Patch
public final class GarbageCollectorMXBean_Access {
    private GarbageCollectorMXBean_Access() {}
}
