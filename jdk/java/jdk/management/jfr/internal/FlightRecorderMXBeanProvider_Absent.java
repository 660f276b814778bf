package jdk.management.jfr.internal;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Executables have no flight recorder. */
@Patch
final class FlightRecorderMXBeanProvider_Absent {
    @Replace
    public java.util.List<Object> getPlatformComponentList() {
        return java.util.List.of();
    }
}
