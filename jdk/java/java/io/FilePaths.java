package java.io;

/** The runtime's operations on files by name. */
final class FilePaths {
    private FilePaths() {}

    static native String canonicalize(String path) throws IOException;

    static native int attributes(String path);

    static native boolean isAccessible(String path, int access);

    static native long lastModified(String path);

    static native boolean setLastModified(String path, long milliseconds);

    static native long length(String path);

    static native boolean setPermission(String path, int access, boolean enable, boolean ownerOnly);

    static native boolean createFile(String path) throws IOException;

    static native boolean createDirectory(String path);

    static native boolean delete(String path);

    static native boolean rename(String from, String to);

    static native String[] list(String path);

    static native long space(String path, int kind);

    static native long nameLimit(String path);
}
