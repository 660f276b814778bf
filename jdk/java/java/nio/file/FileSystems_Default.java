package java.nio.file;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Leaves out the reflection and the URI parser that the JDK uses to let an option wrap the default provider. */
@Patch
final class FileSystems_Default {
    @Replace
    public static FileSystem getDefault() {
        return DefaultFileSystemHolder.FILE_SYSTEM;
    }
}
