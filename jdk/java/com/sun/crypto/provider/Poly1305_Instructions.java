package com.sun.crypto.provider;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import jkiln.vm.Alias;
import jkiln.vm.Crypto;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** Keeps the JDK's buffering and checks, and has the runtime do the arithmetic. */
@Patch
final class Poly1305_Instructions {
    private static final int BLOCK = 16;
    private static final int PIECE = 4096;

    @Alias private byte[] keyBytes;
    @Alias private byte[] block;
    @Alias private int blockOffset;

    /** The runtime's state, or null until the first block after a reset. */
    private byte[] storage;

    private byte[] started() {
        if (storage == null) {
            storage = new byte[Crypto.poly1305Size()];
            Crypto.startPoly1305(storage, keyBytes);
        }
        return storage;
    }

    @Replace
    void engineReset() {
        resetBuffer();
        if (storage != null) {
            Arrays.fill(storage, (byte) 0);
            storage = null;
        }
    }

    @Original("engineReset")
    private native void resetBuffer();

    @Replace
    private void processBlock(byte[] data, int from, int size) {
        Objects.checkFromIndexSize(from, size, data.length);
        Crypto.updatePoly1305(started(), data, Vectors.byteAt(from), size);
    }

    @Replace
    private void processMultipleBlocks(byte[] data, int from, int size, long[] sum, long[] factor) {
        processBlock(data, from, size);
    }

    @Replace
    private void processMultipleBlocks(ByteBuffer data, int size) {
        byte[] piece = new byte[Math.min(size, PIECE)];
        for (int left = size; left > 0; left -= PIECE) {
            data.get(piece, 0, Math.min(left, PIECE));
            processBlock(piece, 0, Math.min(left, PIECE));
        }
    }

    @Replace
    byte[] engineDoFinal() {
        byte[] tag = new byte[BLOCK];
        Crypto.finishPoly1305(started(), block, blockOffset, tag);
        engineReset();
        return tag;
    }
}
