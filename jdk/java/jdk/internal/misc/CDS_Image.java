package jdk.internal.misc;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** There is no class data archive. */
@Patch
final class CDS_Image {
    @Replace
    static int getCDSConfigStatus() {
        return 0;
    }

    @Replace
    static void initializeFromArchive(Class<?> type) {}

    @Replace
    static boolean needsClassInitBarrier0(Class<?> type) {
        return false;
    }

    /** Fixes the iteration order of immutable sets and maps, which is unspecified, so that they can be prebuilt. */
    @Replace
    static long getRandomSeedForDumping() {
        return 0x6a6b696c6eL;
    }
}
