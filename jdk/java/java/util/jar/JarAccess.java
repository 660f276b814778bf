package java.util.jar;

/** What {@link JarFile} would register when it is initialized, which a plain zip file has no other use for. */
public final class JarAccess {
    public static final Object INSTANCE = new JavaUtilJarAccessImpl();

    private JarAccess() {}
}
