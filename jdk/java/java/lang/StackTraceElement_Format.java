package java.lang;

import jdk.internal.module.ApplicationModules;
import jkiln.data.Settings;
import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Without a module path, every named module is the JDK's, and the format needs no look at the module system. */
@Patch
public final class StackTraceElement_Format {
    @Alias private static byte BUILTIN_CLASS_LOADER;
    @Alias private static byte JDK_NON_UPGRADEABLE_MODULE;

    @Alias byte format;

    private StackTraceElement_Format() {}

    /** HotSpot prints the frames of other threads with every loader's name and module's version. */
    public static StackTraceElement inFull(StackTraceElement element) {
        ((StackTraceElement_Format) (Object) element).format = 0;
        return element;
    }

    public static StackTraceElement of(Class<?> type, String method, String file, int line) {
        ClassLoader loader = type.getClassLoader0();
        String module = type.getModule().getName();
        boolean isOfJdk = module != null;
        String version = isOfJdk ? VersionProps_Access.VERSION_NUMBER : null;
        if (Settings.hasModules && module != null && !ApplicationModules.isOfJdk(type.getModule())) {
            isOfJdk = false;
            version = type.getModule().getDescriptor().rawVersion().orElse(null);
        }
        StackTraceElement element = new StackTraceElement(
                loader == null ? null : loader.getName(), module, version, type.getName(), method, file, line);
        ((StackTraceElement_Format) (Object) element).format =
                (byte) ((loader == null ? 0 : BUILTIN_CLASS_LOADER) | (isOfJdk ? JDK_NON_UPGRADEABLE_MODULE : 0));
        return element;
    }
}
