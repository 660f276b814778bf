package java.lang.management;

import com.sun.management.internal.PlatformMBeanProviderImpl_Beans;
import jkiln.management.SharedThreadBean;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import sun.management.ManagementFactoryHelper_Access;

/** Finds each bean without the list of all, so that a program has only the beans that it asks for. */
@Patch
final class ManagementFactory_Direct {
    @Replace
    public static ClassLoadingMXBean_Access getClassLoadingMXBean() {
        return ManagementFactoryHelper_Access.getClassLoadingMXBean();
    }

    @Replace
    public static MemoryMXBean_Access getMemoryMXBean() {
        return ManagementFactoryHelper_Access.getMemoryMXBean();
    }

    @Replace
    public static RuntimeMXBean_Access getRuntimeMXBean() {
        return ManagementFactoryHelper_Access.getRuntimeMXBean();
    }

    @Replace
    public static ThreadMXBean_Access getThreadMXBean() {
        return (ThreadMXBean_Access) SharedThreadBean.INSTANCE;
    }

    @Replace
    public static OperatingSystemMXBean_Access getOperatingSystemMXBean() {
        return PlatformMBeanProviderImpl_Beans.getOperatingSystemMXBean();
    }

    @Replace
    public static java.util.List<Object> getMemoryPoolMXBeans() {
        return ManagementFactoryHelper_Access.getMemoryPoolMXBeans();
    }

    @Replace
    public static java.util.List<Object> getMemoryManagerMXBeans() {
        return ManagementFactoryHelper_Access.getMemoryManagerMXBeans();
    }

    @Replace
    public static java.util.List<Object> getGarbageCollectorMXBeans() {
        return ManagementFactoryHelper_Access.getGarbageCollectorMXBeans();
    }
}
