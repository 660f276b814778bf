package java.util.jar;

import jdk.internal.access.JavaUtilJarAccess;

/** What {@link JarFile} would register when it is initialized, which a plain zip file has no other use for. */
public final class JarAccess {
    public static final JavaUtilJarAccess INSTANCE = new JavaUtilJarAccessImpl();

    private JarAccess() {}
}
