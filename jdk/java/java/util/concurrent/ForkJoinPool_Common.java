package java.util.concurrent;

import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Build;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Reads;
import jkiln.vm.Replace;

/** Initializes at build time, but leaves the common pool to the run. */
@Patch
final class ForkJoinPool_Common {
    @Alias
    ForkJoinPool_Common(byte forCommonPool) {}

    @Benign
    @Replace("<clinit>")
    static void initializeEarly() {
        initialize();
    }

    @Original("<clinit>")
    static native void initialize();

    /** The pool that the initializer makes stays empty, and nothing reads it. */
    @Replace("<init>")
    void constructCommon(byte forCommonPool) {
        if (!Build.isBuildTime()) {
            construct(forCommonPool);
        }
    }

    @Original("<init>")
    native void construct(byte forCommonPool);

    @Reads("common")
    static ForkJoinPool lazyCommon() {
        return CommonPool.INSTANCE;
    }

    /** CompletableFuture's initializer gets null, and nothing reads that either. */
    @Replace
    static ForkJoinPool asyncCommonPool() {
        return Build.isBooting() ? null : withSomeParallelism();
    }

    @Original("asyncCommonPool")
    static native ForkJoinPool withSomeParallelism();
}
