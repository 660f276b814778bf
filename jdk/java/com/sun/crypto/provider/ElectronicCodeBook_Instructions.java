package com.sun.crypto.provider;

import jkiln.vm.Alias;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Gives AES all blocks at once. */
@Patch
final class ElectronicCodeBook_Instructions {
    @Alias SymmetricCipher embeddedCipher;

    @Replace
    private int implECBEncrypt(byte[] in, int from, int size, byte[] out, int to) {
        return (Object) embeddedCipher instanceof AESCrypt_Instructions aes && aes.encryptAll(in, from, size, out, to, null)
                ? size
                : encryptByBlock(in, from, size, out, to);
    }

    @Original("implECBEncrypt")
    private native int encryptByBlock(byte[] in, int from, int size, byte[] out, int to);

    @Replace
    private int implECBDecrypt(byte[] in, int from, int size, byte[] out, int to) {
        return (Object) embeddedCipher instanceof AESCrypt_Instructions aes && aes.decryptAll(in, from, size, out, to, null)
                ? size
                : decryptByBlock(in, from, size, out, to);
    }

    @Original("implECBDecrypt")
    private native int decryptByBlock(byte[] in, int from, int size, byte[] out, int to);
}
