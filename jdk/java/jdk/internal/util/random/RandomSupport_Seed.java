package jdk.internal.util.random;

import jkiln.vm.Patch;
import jkiln.vm.Platform;
import jkiln.vm.Replace;

/** Seeds come from the kernel, which also satisfies {@code java.util.secureRandomSeed} without security providers. */
@Patch
final class RandomSupport_Seed {
    @Replace
    static boolean secureRandomSeedRequested() {
        return false;
    }

    @Replace
    public static long initialSeed() {
        return Platform.randomBits();
    }
}
