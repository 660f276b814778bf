package jdk.internal.access;

import java.util.jar.JarAccess;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Opens zip files without initializing {@code JarFile}, which parses versions with regular expressions. */
@Patch
final class SharedSecrets_Jars {
    @Replace
    static JavaUtilJarAccess javaUtilJarAccess() {
        return (JavaUtilJarAccess) JarAccess.INSTANCE;
    }
}
