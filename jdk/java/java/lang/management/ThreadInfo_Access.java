package java.lang.management;

import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Lets the support make these. */
@Patch
public final class ThreadInfo_Access {
    @Alias
    public ThreadInfo_Access(Thread thread, int status, Object awaited, Thread holder, long blockedCount, long blockedTime,
            long waitedCount, long waitedTime, StackTraceElement[] frames, Object[] monitors, int[] depths,
            Object[] synchronizers) {}
}
