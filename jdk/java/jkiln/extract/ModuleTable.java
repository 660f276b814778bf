package jkiln.extract;

import java.lang.module.ModuleDescriptor;
import java.lang.module.ResolvedModule;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** The modules that this JVM has taken from its module path. */
final class ModuleTable {
    private ModuleTable() {}

    /** A line for each: its location, a zero, and what {@code jdk.internal.module.ApplicationModules} reads. */
    static byte[] lines() {
        Map<String, String> byName = new TreeMap<>();
        for (ResolvedModule module : ModuleLayer.boot().configuration().modules()) {
            URI location = module.reference().location().orElseThrow();
            if (location.getScheme().equals("file")) {
                byName.put(module.name(), Path.of(location) + "\0" + describe(module.reference().descriptor()) + "\n");
            }
        }
        return String.join("", byName.values()).getBytes(StandardCharsets.UTF_8);
    }

    private static String describe(ModuleDescriptor module) {
        List<String> fields = new ArrayList<>(List.of(
                module.name(),
                module.mainClass().orElse(""),
                String.join(" ", new TreeSet<>(module.packages())),
                module.rawVersion().orElse("")));
        for (ModuleDescriptor.Provides provision : new TreeSet<>(module.provides())) {
            fields.add(provision.service() + " " + String.join(" ", provision.providers()));
        }
        return String.join("\t", fields);
    }
}
