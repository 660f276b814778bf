package java.lang;

import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** Scans and encodes ASCII many characters at a time. */
@Patch
public final class StringCoding_Vectors {
    private static final int ASCII_LIMIT = 0x7f;

    private StringCoding_Vectors() {}

    @Replace
    public static int countPositives(byte[] bytes, int start, int count) {
        return Vectors.suits(bytes.length, start, count)
                ? Vectors.countAscii(bytes, Vectors.byteAt(start), count)
                : countPositivesByLoop(bytes, start, count);
    }

    @Original("countPositives")
    static native int countPositivesByLoop(byte[] bytes, int start, int count);

    @Replace
    public static int implEncodeAsciiArray(char[] source, int from, byte[] target, int to, int count) {
        return Vectors.suits(source.length, from, count) && Vectors.suits(target.length, to, count)
                ? Vectors.narrow(source, Vectors.charAt(from), target, Vectors.byteAt(to), count, ASCII_LIMIT)
                : encodeAsciiByLoop(source, from, target, to, count);
    }

    @Original("implEncodeAsciiArray")
    static native int encodeAsciiByLoop(char[] source, int from, byte[] target, int to, int count);
}
