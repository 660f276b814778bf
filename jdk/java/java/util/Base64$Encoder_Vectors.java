package java.util;

import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** Encodes many groups at a time. */
@Patch
final class Base64$Encoder_Vectors {
    @Replace
    private void encodeBlock(byte[] source, int from, int end, byte[] target, int to, boolean isUrl) {
        int groups = (end - from) / 3;
        if (source != target && Vectors.suits(source.length, from, 3 * groups) && Vectors.suits(target.length, to, 4 * groups)) {
            Vectors.encodeBase64(source, Vectors.byteAt(from), groups, target, Vectors.byteAt(to), isUrl);
        } else {
            encodeByLoop(source, from, end, target, to, isUrl);
        }
    }

    @Original("encodeBlock")
    private native void encodeByLoop(byte[] source, int from, int end, byte[] target, int to, boolean isUrl);
}
