package com.sun.crypto.provider;

import jdk.internal.misc.Unsafe;
import jkiln.vm.Build;
import jkiln.vm.Crypto;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** Makes many blocks of the stream at once. */
@Patch
final class ChaCha20Cipher_Instructions {
    @Replace
    private static int implChaCha20Block(int[] start, byte[] stream) {
        return !Build.isBuildTime() && Crypto.chaCha20(start, stream) ? stream.length : oneBlock(start, stream);
    }

    @Original("implChaCha20Block")
    private static native int oneBlock(int[] start, byte[] stream);

    /** Checks the ranges once, where the JDK's views check every word. */
    @Replace
    private static void xor(byte[] left, int leftFrom, byte[] right, int rightFrom, byte[] target, int to, int count) {
        int done = 0;
        if (Vectors.suits(left.length, leftFrom, count) && Vectors.suits(right.length, rightFrom, count)
                && Vectors.suits(target.length, to, count)) {
            Unsafe unsafe = Unsafe.getUnsafe();
            for (; done <= count - Long.BYTES; done += Long.BYTES) {
                long word = unsafe.getLong(left, Vectors.byteAt(leftFrom) + done) ^ unsafe.getLong(right, Vectors.byteAt(rightFrom) + done);
                unsafe.putLong(target, Vectors.byteAt(to) + done, word);
            }
        }
        xorByViews(left, leftFrom + done, right, rightFrom + done, target, to + done, count - done);
    }

    @Original("xor")
    private static native void xorByViews(byte[] left, int leftFrom, byte[] right, int rightFrom, byte[] target, int to, int count);
}
