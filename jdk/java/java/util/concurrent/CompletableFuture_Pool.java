package java.util.concurrent;

import jkiln.vm.Benign;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Reads;
import jkiln.vm.Replace;

/** Initializes at build time, and asks for the common pool only when it runs something. */
@Patch
final class CompletableFuture_Pool {
    @Benign
    @Replace("<clinit>")
    static void initializeEarly() {
        initialize();
    }

    @Original("<clinit>")
    static native void initialize();

    @Reads("ASYNC_POOL")
    static ForkJoinPool asyncPool() {
        return ForkJoinPool.asyncCommonPool();
    }
}
