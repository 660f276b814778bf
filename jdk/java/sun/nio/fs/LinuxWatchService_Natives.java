package sun.nio.fs;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The layout of an event is part of Linux's interface. */
@Patch
final class LinuxWatchService_Natives {
    /** Of the watch, the mask, the cookie, the name's length and the name. */
    @Replace
    static int[] eventOffsets() {
        return new int[] {0, 4, 8, 12, 16};
    }
}
