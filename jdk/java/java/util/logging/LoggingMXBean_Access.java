package java.util.logging;

import jkiln.vm.Patch;

/** Lets the support name this type, which lies outside {@code java.base}. */
@Patch
public final class LoggingMXBean_Access {
    private LoggingMXBean_Access() {}
}
