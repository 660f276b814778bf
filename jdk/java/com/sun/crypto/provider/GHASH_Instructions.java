package com.sun.crypto.provider;

import jkiln.vm.Crypto;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** Uses the processor's carry-less products. */
@Patch
final class GHASH_Instructions {
    @Replace
    private static void processBlocks(byte[] data, int from, int blocks, long[] hash, long[] key) {
        if (Crypto.suitsAes(data, from, blocks * Crypto.AES_BLOCK)) {
            Crypto.ghash(hash, key, data, Vectors.byteAt(from), blocks);
        } else {
            processByBit(data, from, blocks, hash, key);
        }
    }

    @Original("processBlocks")
    private static native void processByBit(byte[] data, int from, int blocks, long[] hash, long[] key);
}
