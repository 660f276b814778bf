package sun.security.provider;

import jkiln.vm.Alias;
import jkiln.vm.Crypto;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** SHA-224 and SHA-256, in the runtime. */
@Patch
final class SHA2_Instructions {
    @Alias private int[] state;

    boolean compressAll(byte[] data, int from, int blocks) {
        Crypto.sha256(state, data, Vectors.byteAt(from), blocks);
        return true;
    }

    @Replace
    private void implCompress0(byte[] data, int from) {
        if (!Vectors.suits(data.length, from, 64) || !compressAll(data, from, 1)) {
            compressInJava(data, from);
        }
    }

    @Original("implCompress0")
    private native void compressInJava(byte[] data, int from);
}
