package sun.security.provider;

import jkiln.vm.Alias;
import jkiln.vm.Crypto;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** SHA-384 and SHA-512, in the runtime. */
@Patch
final class SHA5_Instructions {
    @Alias private long[] state;

    boolean compressAll(byte[] data, int from, int blocks) {
        Crypto.sha512(state, data, Vectors.byteAt(from), blocks);
        return true;
    }

    @Replace
    private void implCompress0(byte[] data, int from) {
        if (!Vectors.suits(data.length, from, 128) || !compressAll(data, from, 1)) {
            compressInJava(data, from);
        }
    }

    @Original("implCompress0")
    private native void compressInJava(byte[] data, int from);
}
