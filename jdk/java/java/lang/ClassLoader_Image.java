package java.lang;

import java.nio.ByteBuffer;
import java.security.ProtectionDomain;
import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Catalog;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Unsupported;

/** Every class is in the executable already, and no native library can be loaded. */
@Patch
final class ClassLoader_Image {
    @Alias
    @Benign
    static native boolean registerAsParallelCapable();

    @Alias
    @Benign
    static native ClassLoader getSystemClassLoader();

    /** Its detour through a URL would bring in every protocol. */
    @Replace
    static java.io.InputStream getSystemResourceAsStream(String name) {
        return getSystemClassLoader().getResourceAsStream(name);
    }

    @Replace
    static Class<?> findBootstrapClass(String name) {
        return Catalog.findClass(name, null);
    }

    @Replace
    Class<?> findLoadedClass0(String name) {
        return name == null ? null : Catalog.findClass(name, (ClassLoader) (Object) this);
    }

    @Replace
    Class<?> defineClass(String name, byte[] bytes, int offset, int length, ProtectionDomain domain) {
        throw Unsupported.feature("Defining a class at run time");
    }

    @Replace
    Class<?> defineClass(String name, ByteBuffer bytes, ProtectionDomain domain) {
        throw Unsupported.feature("Defining a class at run time");
    }

    @Replace
    static Class<?> defineClass1(
            ClassLoader loader, String name, byte[] bytes, int offset, int length, ProtectionDomain domain, String source) {
        throw Unsupported.feature("Defining a class at run time");
    }

    @Replace
    static Class<?> defineClass0(ClassLoader loader, Class<?> lookup, String name, byte[] bytes, int offset, int length,
            ProtectionDomain domain, boolean initialize, int flags, Object data) {
        throw Unsupported.feature("Defining a class at run time");
    }
}
