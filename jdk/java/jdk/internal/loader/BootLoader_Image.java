package jdk.internal.loader;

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
        return jdk.internal.access.SharedSecrets.getJavaLangAccess()
                .definePackage(ClassLoaders.bootLoader(), type.getPackageName(), type.getModule());
    }

    @Replace
    static Package getDefinedPackage(String name) {
        return ClassLoaders.bootLoader().getDefinedPackage(name);
    }
}
