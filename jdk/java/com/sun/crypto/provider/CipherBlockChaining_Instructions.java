package com.sun.crypto.provider;

import jkiln.vm.Alias;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Gives AES all blocks at once. */
@Patch
final class CipherBlockChaining_Instructions {
    @Alias SymmetricCipher embeddedCipher;
    @Alias byte[] r;

    @Replace
    private int implEncrypt(byte[] in, int from, int size, byte[] out, int to) {
        return (Object) embeddedCipher instanceof AESCrypt_Instructions aes && aes.encryptAll(in, from, size, out, to, r)
                ? size
                : encryptByBlock(in, from, size, out, to);
    }

    @Original("implEncrypt")
    private native int encryptByBlock(byte[] in, int from, int size, byte[] out, int to);

    @Replace
    private int implDecrypt(byte[] in, int from, int size, byte[] out, int to) {
        return (Object) embeddedCipher instanceof AESCrypt_Instructions aes && aes.decryptAll(in, from, size, out, to, r)
                ? size
                : decryptByBlock(in, from, size, out, to);
    }

    @Original("implDecrypt")
    private native int decryptByBlock(byte[] in, int from, int size, byte[] out, int to);
}
