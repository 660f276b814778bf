package jdk.internal.module;

import java.lang.module.ModuleFinder;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The builder has read the module path. */
@Patch
final class ModuleBootstrap_Path {
    @Replace
    static ModuleFinder finderFor(String property) {
        return property.equals("jdk.module.path") && !ApplicationModules.names().isEmpty()
                ? ApplicationModules.INSTANCE
                : null;
    }
}
