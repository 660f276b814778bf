package java.util;

import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** Decodes many groups at a time. */
@Patch
final class Base64$Decoder_Vectors {
    /** It may stop early: the caller decodes the next group itself, and calls again. */
    @Replace
    private int decodeBlock(byte[] source, int from, int end, byte[] target, int to, boolean isUrl, boolean isMime) {
        int groups = Math.min((end - from) / 4, (target.length - to) / 3);
        return source != target && Vectors.suits(source.length, from, 4 * groups) && Vectors.suits(target.length, to, 3 * groups)
                ? Vectors.decodeBase64(source, Vectors.byteAt(from), groups, target, Vectors.byteAt(to), isUrl)
                : decodeByLoop(source, from, end, target, to, isUrl, isMime);
    }

    @Original("decodeBlock")
    private native int decodeByLoop(byte[] source, int from, int end, byte[] target, int to, boolean isUrl, boolean isMime);
}
