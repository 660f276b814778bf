package java.io;

import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** The field itself, since a subclass may override {@code getPath}. */
@Patch
final class File_Path {
    @Alias String path;

    static String pathOf(File file) {
        return ((File_Path) (Object) file).path;
    }
}
