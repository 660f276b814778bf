package sun.nio.fs;

import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Unpacks a mount as the runtime lists it. */
@Patch
final class UnixMountEntry_Fill {
    @Alias byte[] name, dir, fstype, opts;

    void fill(byte[][] fields) {
        name = fields[0];
        dir = fields[1];
        fstype = fields[2];
        opts = fields[3];
    }
}
