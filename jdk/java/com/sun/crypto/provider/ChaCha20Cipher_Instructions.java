package com.sun.crypto.provider;

import jkiln.vm.Build;
import jkiln.vm.Crypto;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Makes many blocks of the stream at once. */
@Patch
final class ChaCha20Cipher_Instructions {
    @Replace
    private static int implChaCha20Block(int[] start, byte[] stream) {
        return !Build.isBuildTime() && Crypto.chaCha20(start, stream) ? stream.length : oneBlock(start, stream);
    }

    @Original("implChaCha20Block")
    private static native int oneBlock(int[] start, byte[] stream);
}
