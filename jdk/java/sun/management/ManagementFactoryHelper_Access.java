package sun.management;

import java.lang.management.ClassLoadingMXBean_Access;
import java.lang.management.MemoryMXBean_Access;
import java.lang.management.RuntimeMXBean_Access;
import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Lets the support get the beans. */
@Patch
public final class ManagementFactoryHelper_Access {
    @Alias
    public static native VMManagement_Access getVMManagement();

    @Alias
    public static native ClassLoadingMXBean_Access getClassLoadingMXBean();

    @Alias
    public static native MemoryMXBean_Access getMemoryMXBean();

    @Alias
    public static native RuntimeMXBean_Access getRuntimeMXBean();

    @Alias
    public static native java.util.List<Object> getMemoryPoolMXBeans();

    @Alias
    public static native java.util.List<Object> getMemoryManagerMXBeans();

    @Alias
    public static native java.util.List<Object> getGarbageCollectorMXBeans();

    private ManagementFactoryHelper_Access() {}
}
