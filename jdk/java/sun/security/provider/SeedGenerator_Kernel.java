package sun.security.provider;

import jkiln.vm.KernelRandom;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Seeds always come from the kernel, which needs no help from thread timing or the machine's addresses. */
@Patch
final class SeedGenerator_Kernel {
    /** That of the JDK's SHA-1 digest of its sources. */
    private static final int ENTROPY_SIZE = 20;

    @Replace("<clinit>")
    private static void initialize() {}

    @Replace
    static void generateSeed(byte[] seed) {
        new KernelRandom().nextBytes(seed);
    }

    @Replace
    static byte[] getSystemEntropy() {
        byte[] entropy = new byte[ENTROPY_SIZE];
        generateSeed(entropy);
        return entropy;
    }
}
