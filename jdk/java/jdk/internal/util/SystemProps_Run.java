package jdk.internal.util;

import java.util.Map;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.RunProperties;

/** The JDK boots with fictitious properties, and {@code System.setProperties(null)} restores those of the run. */
@Patch
final class SystemProps_Run {
    @Replace
    public static Map<String, String> initProperties() {
        return RunProperties.all();
    }
}
