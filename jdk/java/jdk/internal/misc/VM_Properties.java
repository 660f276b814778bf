package jdk.internal.misc;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import jkiln.data.Settings;
import jkiln.management.Probes;
import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.RunProperties;

/** What the JDK saves of the properties at boot. */
@Patch
final class VM_Properties {
    @Alias static Map<String, String> savedProps;

    @Replace
    static void initialize() {}

    @Replace
    public static void saveProperties(Map<String, String> properties) {
        savedProps = properties;
    }

    /** The JDK asks only for its own tuning here, such as the size of the Integer cache, which a build fixes. */
    @Benign
    @Replace
    public static String getSavedProperty(String key) {
        return RunProperties.get(key);
    }

    @Replace
    public static Map<String, String> getSavedProperties() {
        return Collections.unmodifiableMap(RunProperties.all());
    }

    @Replace
    public static String[] getRuntimeArguments() {
        List<String> words = new ArrayList<>();
        for (StringTokenizer built = new StringTokenizer(Settings.moduleOptions); built.hasMoreTokens(); ) {
            words.add(built.nextToken());
        }
        Collections.addAll(words, Probes.options());
        return words.toArray(new String[0]);
    }

    @Replace
    public static long maxDirectMemory() {
        String option = RunProperties.get("sun.nio.MaxDirectMemorySize", "");
        long limit = option.isEmpty() ? -1 : Long.parseLong(option);
        return limit >= 0 ? limit : Runtime.getRuntime().maxMemory();
    }

    @Replace
    public static boolean isDirectMemoryPageAligned() {
        return "true".equals(RunProperties.get("sun.nio.PageAlignDirectMemory"));
    }
}
