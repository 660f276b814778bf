package java.lang.management;

import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Lets the support make these. */
@Patch
public final class MemoryUsage_Access {
    @Alias
    public MemoryUsage_Access(long initial, long used, long committed, long most) {}

    @Alias
    public native long getUsed();
}
