package sun.nio.fs;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Takes mounts from the runtime as arrays, so that it need not know their class. */
@Patch
final class LinuxNativeDispatcher_Natives {
    @Replace
    static int getmntent0(long stream, UnixMountEntry entry, long buffer, int size) {
        byte[][] fields = readMount(stream, buffer, size);
        if (fields == null) {
            return -1;
        }
        ((UnixMountEntry_Fill) (Object) entry).fill(fields);
        return 0;
    }

    private static native byte[][] readMount(long stream, long buffer, int size);
}
