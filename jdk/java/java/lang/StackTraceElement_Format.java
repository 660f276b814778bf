package java.lang;

import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Every named module of an executable is the JDK's, so the format needs no look at the module system. */
@Patch
public final class StackTraceElement_Format {
    @Alias private static byte BUILTIN_CLASS_LOADER;
    @Alias private static byte JDK_NON_UPGRADEABLE_MODULE;

    @Alias byte format;

    private StackTraceElement_Format() {}

    public static StackTraceElement of(Class<?> type, String method, String file, int line) {
        ClassLoader loader = type.getClassLoader0();
        String module = type.getModule().getName();
        StackTraceElement element = new StackTraceElement(loader == null ? null : loader.getName(), module,
                module == null ? null : VersionProps_Access.VERSION_NUMBER, type.getName(), method, file, line);
        ((StackTraceElement_Format) (Object) element).format =
                (byte) ((loader == null ? 0 : BUILTIN_CLASS_LOADER) | (module == null ? 0 : JDK_NON_UPGRADEABLE_MODULE));
        return element;
    }
}
