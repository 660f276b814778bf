package java.util.concurrent;

import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Platform;
import jkiln.vm.Reads;
import jkiln.vm.Replace;

/** Initializes at build time, and spins by the processors of the run. */
@Patch
final class Phaser_Processors {
    @Alias static int SPINS_PER_ARRIVAL;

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

    @Reads("SPINS_PER_ARRIVAL")
    static int spinsPerArrival() {
        return processors() == 1 ? 1 : SPINS_PER_ARRIVAL;
    }
}
