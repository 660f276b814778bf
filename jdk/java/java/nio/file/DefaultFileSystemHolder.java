package java.nio.file;

import sun.nio.fs.DefaultFileSystemProvider;

/** The default file system, which knows the working directory and so is made at run time. */
final class DefaultFileSystemHolder {
    private static final String PROVIDER_OPTION = "java.nio.file.spi.DefaultFileSystemProvider";

    static final FileSystem FILE_SYSTEM = DefaultFileSystemProvider.theFileSystem();

    static {
        if (System.getProperty(PROVIDER_OPTION) != null) {
            throw new Error("A jkiln executable cannot replace its default file system: unset " + PROVIDER_OPTION);
        }
    }

    private DefaultFileSystemHolder() {}
}
