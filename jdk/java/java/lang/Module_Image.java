package java.lang;

import java.io.InputStream;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Unsupported;

/** Access between modules is checked from the Java side alone, so there is no JVM to tell. */
@Patch
final class Module_Image {
    /** The builder intercepts this while the JDK boots, to learn each class's module. */
    @Replace
    static void defineModule0(Module module, boolean isOpen, String version, String location, Object[] packages) {}

    @Replace
    static void addReads0(Module from, Module to) {}

    @Replace
    static void addExports0(Module from, String packageName, Module to) {}

    @Replace
    static void addExportsToAll0(Module from, String packageName) {}

    @Replace
    static void addExportsToAllUnnamed0(Module from, String packageName) {}

    /** The original ends the same way, after it has brought in the whole class-file library. */
    @Replace
    Class<?> loadModuleInfoClass(InputStream in) {
        throw Unsupported.feature("Defining a class at run time");
    }
}
