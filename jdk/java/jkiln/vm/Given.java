package jkiln.vm;

/** What a build's options give to the initializers that they name. Only for use at build time. */
public final class Given {
    public static final String IMAGE_CODE = "org.graalvm.nativeimage.imagecode";
    public static final String IMAGE_KIND = "org.graalvm.nativeimage.kind";

    private Given() {}

    /** Whether the running initializer is forced to run at build time, and so may know that it does. */
    public static native boolean isForced();

    /** An array of the property's value, which may be null; or null if only the run can tell. */
    public static native String[] property(String key);

    /** The value from an {@code -E} option, or null. */
    public static native String variable(String name);

    @Benign
    static String sameInEveryRun(String key) {
        return switch (key) {
            case IMAGE_CODE -> "buildtime";
            case "os.name" -> "Linux";
            case "file.separator" -> "/";
            case "path.separator" -> ":";
            case "line.separator" -> "\n";
            default -> RunProperties.FIXED.get(key);
        };
    }
}
