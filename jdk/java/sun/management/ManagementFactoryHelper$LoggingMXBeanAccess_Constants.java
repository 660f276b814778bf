package sun.management;

import java.util.logging.LogManager_Access;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Names the logging module's classes in a way that the builder can follow. */
@Patch
final class ManagementFactoryHelper$LoggingMXBeanAccess_Constants {
    @Replace
    private static Class<?> loadLoggingClass(String name) {
        try {
            return name.endsWith("LogManager")
                    ? Class.forName("java.util.logging.LogManager", false, null)
                    : Class.forName("java.util.logging.LoggingMXBean", false, null);
        } catch (ClassNotFoundException withoutLogging) {
            return null;
        }
    }

    @Replace
    private static Object getMXBeanImplementation() {
        return LogManager_Access.getLoggingMXBean();
    }
}
