package java.util.concurrent.atomic;

import jkiln.vm.Benign;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Platform;
import jkiln.vm.Reads;
import jkiln.vm.Replace;

/** Initializes at build time, and bounds its cells by the processors of the run. */
@Patch
final class Striped64_Processors {
    @Benign
    @Replace("<clinit>")
    static void initializeEarly() {
        initialize();
    }

    @Original("<clinit>")
    static native void initialize();

    @Reads("NCPU")
    static int processors() {
        return Platform.processorsForTuning();
    }
}
