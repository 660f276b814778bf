package java.util.concurrent;

import java.util.concurrent.atomic.AtomicLong;
import jkiln.vm.Benign;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Platform;
import jkiln.vm.Reads;
import jkiln.vm.Replace;
import jkiln.vm.Reset;

/** Initializes at build time, and is seeded in the run, by the kernel. */
@Patch
final class ThreadLocalRandom_Seed {
    @Reset private static volatile AtomicLong runSeeder;

    @Benign
    @Replace("<clinit>")
    static void initializeEarly() {
        initialize();
    }

    @Original("<clinit>")
    static native void initialize();

    /** Threads that race here each get a sequence of their own, which is as good. */
    @Reads("seeder")
    static AtomicLong lazySeeder() {
        AtomicLong seeder = runSeeder;
        if (seeder == null) {
            runSeeder = seeder = new AtomicLong(Platform.randomBits());
        }
        return seeder;
    }
}
