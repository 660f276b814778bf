package java.util.logging;

import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Lets the support get the bean for logging. */
@Patch
public final class LogManager_Access {
    private LogManager_Access() {}

    @Alias
    public static native LoggingMXBean_Access getLoggingMXBean();
}
