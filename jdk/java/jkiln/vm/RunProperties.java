package jkiln.vm;

import java.util.HashMap;
import java.util.Map;

/**
 * The system properties that the process started with, whatever the program has set since. Each is computed when it
 * is asked for, so a program pays for the user database or the locale only if it needs them.
 */
public final class RunProperties {
    /** No such folder exists: the files that the JDK keeps there are part of the image. */
    public static final String JAVA_HOME = "/jkiln/jdk";

    private static final String CLASS_PATH = "java.class.path";

    /** The same in every run. */
    static final HashMap<String, String> FIXED = fixed();

    private RunProperties() {}

    /** A property's value, or null. An initializer that asks for one runs at run time. */
    public static String get(String key) {
        if (Build.isBooting()) {
            return fictitious().get(key);
        }
        Build.requireRunTime();
        if (key.equals(CLASS_PATH)) {
            return Build.classPath();
        }
        String value = FIXED.get(key);
        return value != null ? value : lookUp(key);
    }

    public static String get(String key, String fallback) {
        String value = get(key);
        return value != null ? value : fallback;
    }

    /** A new map of all properties. */
    public static Map<String, String> all() {
        if (Build.isBooting()) {
            return fictitious();
        }
        Map<String, String> all = new HashMap<>();
        for (String key : keys()) {
            String value = lookUp(key);
            if (value != null) {
                all.put(key, value);
            }
        }
        all.putAll(FIXED);
        all.put(CLASS_PATH, Build.classPath());
        return all;
    }

    /** The value of a {@code -D} option, or null. */
    public static native String option(String key);

    /** A {@code -D} option, or else what the operating system says, or else null. */
    private static native String lookUp(String key);

    /** Every key for which {@link #lookUp} may have a value. */
    private static native String[] keys();

    private static HashMap<String, String> fixed() {
        HashMap<String, String> fixed = new HashMap<>();
        VersionProps_Access.init(fixed);
        fixed.put("sun.boot.library.path", JAVA_HOME + "/lib");
        fixed.put("java.vm.name", "OpenJDK 64-Bit Server VM");
        fixed.put("java.vm.info", "compiled mode");
        fixed.put("java.vm.vendor", fixed.get("java.vendor"));
        fixed.put("java.vm.version", fixed.get("java.runtime.version"));
        fixed.put("java.vm.specification.name", "Java Virtual Machine Specification");
        fixed.put("java.vm.specification.vendor", fixed.get("java.specification.vendor"));
        fixed.put("java.vm.specification.version", fixed.get("java.specification.version"));
        fixed.put("java.vm.compressedOopsMode", "Zero based");
        fixed.put(Given.IMAGE_CODE, "runtime");
        fixed.put(Given.IMAGE_KIND, "executable");
        fixed.put("jdk.debug", "release");
        fixed.put("sun.java.launcher", "SUN_STANDARD");
        fixed.put("sun.management.compiler", "jkiln");
        return fixed;
    }

    /** What the JDK boots with. */
    private static Map<String, String> fictitious() {
        Map<String, String> all = fixed();
        all.put(CLASS_PATH, "");
        all.put("java.home", JAVA_HOME);
        all.put("java.io.tmpdir", "/tmp");
        all.put("file.separator", "/");
        all.put("path.separator", ":");
        all.put("line.separator", "\n");
        all.put("os.name", "Linux");
        all.put("os.arch", "amd64");
        all.put("os.version", "0.0");
        all.put("sun.arch.data.model", "64");
        all.put("sun.cpu.endian", "little");
        all.put("user.dir", "/");
        all.put("user.home", "?");
        all.put("user.name", "?");
        all.put("user.language", "en");
        all.put("file.encoding", "UTF-8");
        all.put("native.encoding", "UTF-8");
        all.put("sun.jnu.encoding", "UTF-8");
        return all;
    }
}
