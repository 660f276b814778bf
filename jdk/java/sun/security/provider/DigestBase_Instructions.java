package sun.security.provider;

import jkiln.vm.Alias;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** Lets a digest give the runtime many blocks at once. */
@Patch
class DigestBase_Instructions {
    @Alias int blockSize;

    /** Returns false, and does nothing, if the runtime lacks this digest. */
    boolean compressAll(byte[] data, int from, int blocks) {
        return false;
    }

    @Replace
    private int implCompressMultiBlock0(byte[] data, int from, int last) {
        int blocks = (last - from) / blockSize + 1;
        return Vectors.suits(data.length, from, blocks * blockSize) && from <= last && compressAll(data, from, blocks)
                ? from + blocks * blockSize
                : compressByBlock(data, from, last);
    }

    @Original("implCompressMultiBlock0")
    private native int compressByBlock(byte[] data, int from, int last);
}
