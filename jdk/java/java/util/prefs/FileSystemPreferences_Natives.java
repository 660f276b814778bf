package java.util.prefs;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The lock files that let processes share preferences. Each method reports failure as an {@code errno}. */
@Patch
final class FileSystemPreferences_Natives {
    @Replace
    static int[] lockFile0(String name, int permissions, boolean shared) {
        int result = tryLock(name, permissions, shared);
        return new int[] {Math.max(result, 0), Math.max(-result, 0)};
    }

    /** The descriptor, or minus {@code errno}. */
    private static native int tryLock(String name, int permissions, boolean shared);
}
