package java.util.concurrent;

import jkiln.vm.Benign;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Platform;
import jkiln.vm.Reads;
import jkiln.vm.Replace;

/** Initializes at build time, and does not spin if the run has one processor. */
@Patch
final class LinkedTransferQueue$DualNode_Processors {
    @Benign
    @Replace("<clinit>")
    static void initializeEarly() {
        initialize();
    }

    @Original("<clinit>")
    static native void initialize();

    @Reads("isUniprocessor")
    static boolean hasOneProcessor() {
        return Platform.processorsForTuning() == 1;
    }
}
