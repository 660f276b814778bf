package java.lang;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The names of Linux's shared libraries. */
@Patch
final class System_Libraries {
    @Replace
    static String mapLibraryName(String name) {
        return "lib".concat(name).concat(".so");
    }
}
