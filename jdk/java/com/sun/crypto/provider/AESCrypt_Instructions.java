package com.sun.crypto.provider;

import jkiln.vm.Alias;
import jkiln.vm.Crypto;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** Uses the processor's instructions, whose time, unlike that of tables, does not depend on the key. */
@Patch
final class AESCrypt_Instructions {
    @Alias int[] K;

    boolean suits(byte[] in, int from, int size, byte[] out, int to) {
        return K != null && Crypto.suitsAes(in, from, size) && Vectors.suits(out.length, to, size);
    }

    @Replace
    private void implEncryptBlock(byte[] in, int from, byte[] out, int to) {
        if (!encryptAll(in, from, Crypto.AES_BLOCK, out, to, null)) {
            encryptByTables(in, from, out, to);
        }
    }

    @Original("implEncryptBlock")
    private native void encryptByTables(byte[] in, int from, byte[] out, int to);

    /** Returns false, and does nothing, if the runtime cannot. A chain stands for CBC mode. */
    boolean encryptAll(byte[] in, int from, int size, byte[] out, int to, byte[] chain) {
        boolean suits = suits(in, from, size, out, to);
        if (suits) {
            Crypto.encryptBlocks(K, in, Vectors.byteAt(from), out, Vectors.byteAt(to), size / Crypto.AES_BLOCK, chain);
        }
        return suits;
    }

    @Replace
    private void implDecryptBlock(byte[] in, int from, byte[] out, int to) {
        if (!decryptAll(in, from, Crypto.AES_BLOCK, out, to, null)) {
            decryptByTables(in, from, out, to);
        }
    }

    @Original("implDecryptBlock")
    private native void decryptByTables(byte[] in, int from, byte[] out, int to);

    /** Returns false, and does nothing, if the runtime cannot. A chain stands for CBC mode. */
    boolean decryptAll(byte[] in, int from, int size, byte[] out, int to, byte[] chain) {
        boolean suits = suits(in, from, size, out, to);
        if (suits) {
            Crypto.decryptBlocks(K, in, Vectors.byteAt(from), out, Vectors.byteAt(to), size / Crypto.AES_BLOCK, chain);
        }
        return suits;
    }
}
