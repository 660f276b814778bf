package jdk.internal.loader;

import java.util.stream.Stream;
import jdk.internal.access.SharedSecrets;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The JDK's native libraries are part of the runtime, and its packages come from its modules. */
@Patch
final class BootLoader_Image {
    @Replace
    static void loadLibrary(String name) {}

    @Replace
    static void setBootLoaderUnnamedModule0(Module module) {}

    @Replace
    static Package definePackage(Class<?> type) {
        return SharedSecrets.getJavaLangAccess()
                .definePackage(ClassLoaders.bootLoader(), type.getPackageName(), type.getModule());
    }

    @Replace
    static Package getDefinedPackage(String name) {
        Module base = Object.class.getModule();
        return base.getPackages().contains(name)
                ? SharedSecrets.getJavaLangAccess().definePackage(ClassLoaders.bootLoader(), name, base)
                : ClassLoaders.bootLoader().getDefinedPackage(name);
    }

    @Replace
    static Stream<Package> packages() {
        // A JVM lists the packages from which it happens to have loaded a class. These are ones that it may have.
        return Object.class.getModule().getPackages().stream().sorted().map(BootLoader::getDefinedPackage);
    }
}
