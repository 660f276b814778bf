package java.util.concurrent;

import jkiln.vm.Patch;
import jkiln.vm.Platform;
import jkiln.vm.Reads;
import jkiln.vm.Replace;

/** Sizes its strides and counters by the processors of the run. */
@Patch
final class ConcurrentHashMap_Processors {
    @Replace
    static void runtimeSetup() {}

    @Reads("NCPU")
    static int processors() {
        return Platform.processorsForTuning();
    }
}
