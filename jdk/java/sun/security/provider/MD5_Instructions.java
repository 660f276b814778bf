package sun.security.provider;

import jkiln.vm.Alias;
import jkiln.vm.Crypto;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** MD5, in the runtime. */
@Patch
final class MD5_Instructions {
    @Alias private int[] state;

    boolean compressAll(byte[] data, int from, int blocks) {
        Crypto.md5(state, data, Vectors.byteAt(from), blocks);
        return true;
    }

    @Replace
    void implCompress0(byte[] data, int from) {
        if (!Vectors.suits(data.length, from, 64) || !compressAll(data, from, 1)) {
            compressInJava(data, from);
        }
    }

    @Original("implCompress0")
    private native void compressInJava(byte[] data, int from);
}
