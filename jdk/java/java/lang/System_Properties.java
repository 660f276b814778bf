package java.lang;

import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import jdk.internal.misc.Unsafe;
import jkiln.vm.Alias;
import jkiln.vm.Build;
import jkiln.vm.Given;
import jkiln.vm.Patch;
import jkiln.vm.Platform;
import jkiln.vm.Reads;
import jkiln.vm.Replace;
import jkiln.vm.Reset;
import jkiln.vm.RunProperties;
import jkiln.vm.RunTimeState;

/** Properties and environment are those of the run. The table is built only for a program that lists or sets them. */
@Patch
final class System_Properties {
    @Alias @Reset @RunTimeState static Properties props;
    @Alias @Reset @RunTimeState static String lineSeparator;

    @Alias
    static native void checkKey(String key);

    @Alias
    static native Properties createProperties(Map<String, String> initial);

    @Reads("props")
    static Properties propertyTable() {
        if (props == null) {
            synchronized (RunProperties.class) {
                if (props == null) {
                    Properties table = createProperties(RunProperties.all());
                    // The JDK's field is not volatile.
                    Unsafe.getUnsafe().storeFence();
                    props = table;
                }
            }
        }
        return props;
    }

    @Replace
    public static String getProperty(String key) {
        checkKey(key);
        if (Build.isBuildTime() && Given.property(key) instanceof String[] given) {
            return given[0];
        }
        Properties table = props;
        return table != null ? table.getProperty(key) : RunProperties.get(key);
    }

    @Replace
    public static String getProperty(String key, String fallback) {
        checkKey(key);
        if (Build.isBuildTime() && Given.property(key) instanceof String[] given) {
            return given[0] != null ? given[0] : fallback;
        }
        Properties table = props;
        return table != null ? table.getProperty(key, fallback) : RunProperties.get(key, fallback);
    }

    @Replace
    public static String lineSeparator() {
        if (lineSeparator == null) {
            String option = RunProperties.option("line.separator");
            lineSeparator = option != null ? option : "\n";
        }
        return lineSeparator;
    }

    @Replace
    public static String getenv(String name) {
        if (Build.isBuildTime() && Given.variable(name) instanceof String given) {
            return given;
        }
        return Platform.environmentVariable(Objects.requireNonNull(name));
    }
}
