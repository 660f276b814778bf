package jdk.internal.util;

import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.RunProperties;

/** These differ from run to run. The locale's are handled in {@code Locale_Defaults}, their only reader. */
@Patch
final class StaticProperty_Run {
    @Replace
    public static String userHome() {
        return RunProperties.get("user.home");
    }

    @Replace
    public static String userDir() {
        return RunProperties.get("user.dir");
    }

    @Replace
    public static String userName() {
        return RunProperties.get("user.name");
    }

    @Replace
    public static String javaLibraryPath() {
        return RunProperties.get("java.library.path");
    }

    @Replace
    public static String javaIoTmpDir() {
        return RunProperties.get("java.io.tmpdir");
    }

    @Replace
    public static String jdkSerialFilter() {
        return RunProperties.get("jdk.serialFilter");
    }

    @Replace
    public static String jdkSerialFilterFactory() {
        return RunProperties.get("jdk.serialFilterFactory");
    }

    @Replace
    public static String nativeEncoding() {
        return RunProperties.get("native.encoding");
    }

    @Replace
    public static String fileEncoding() {
        return RunProperties.get("file.encoding");
    }

    @Replace
    public static String javaPropertiesDate() {
        return RunProperties.get("java.properties.date");
    }

    @Replace
    public static String jnuEncoding() {
        return RunProperties.get("sun.jnu.encoding");
    }

    @Replace
    public static String osVersion() {
        return RunProperties.get("os.version");
    }
}
