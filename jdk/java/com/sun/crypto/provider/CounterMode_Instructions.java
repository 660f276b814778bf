package com.sun.crypto.provider;

import jkiln.vm.Alias;
import jkiln.vm.Crypto;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** Gives AES all whole blocks at once. */
@Patch
final class CounterMode_Instructions {
    @Alias SymmetricCipher embeddedCipher;
    @Alias byte[] counter;
    /** How much of the last block's stream has been used. */
    @Alias private int used;

    @Replace
    private int implCrypt(byte[] in, int from, int size, byte[] out, int to) {
        int done = 0;
        if ((Object) embeddedCipher instanceof AESCrypt_Instructions aes && aes.suits(in, from, size, out, to)) {
            done = cryptByByte(in, from, Crypto.AES_BLOCK - used, out, to);
            int blocks = (size - done) / Crypto.AES_BLOCK;
            Crypto.cryptWithCounter(aes.K, in, Vectors.byteAt(from + done), out, Vectors.byteAt(to + done), blocks, counter);
            done += blocks * Crypto.AES_BLOCK;
        }
        return done + cryptByByte(in, from + done, size - done, out, to + done);
    }

    @Original("implCrypt")
    private native int cryptByByte(byte[] in, int from, int size, byte[] out, int to);
}
