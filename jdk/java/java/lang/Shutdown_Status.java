package java.lang;

import jkiln.vm.LeftOut;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** A run that has missed something for want of metadata does not report success. */
@Patch
final class Shutdown_Status {
    @Replace
    static void halt(int status) {
        haltWith(LeftOut.exitStatus(status));
    }

    @Original("halt")
    private static native void haltWith(int status);
}
