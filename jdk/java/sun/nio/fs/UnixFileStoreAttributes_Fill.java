package sun.nio.fs;

import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Unpacks a file store's sizes as the runtime lists them. */
@Patch
final class UnixFileStoreAttributes_Fill {
    @Alias long f_frsize, f_blocks, f_bfree, f_bavail;

    void fill(long[] words) {
        f_frsize = words[0];
        f_blocks = words[1];
        f_bfree = words[2];
        f_bavail = words[3];
    }
}
