package java.lang;

import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** Scans and encodes many characters at a time. */
@Patch
public final class StringCoding_Vectors {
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
                ? Vectors.narrow(source, Vectors.charAt(from), target, Vectors.byteAt(to), count, Vectors.ASCII)
                : encodeAsciiByLoop(source, from, target, to, count);
    }

    @Original("implEncodeAsciiArray")
    static native int encodeAsciiByLoop(char[] source, int from, byte[] target, int to, int count);

    @Replace
    public static int implEncodeISOArray(byte[] source, int from, byte[] target, int to, int count) {
        return Vectors.suits(source.length >> 1, from, count) && Vectors.suits(target.length, to, count)
                ? Vectors.narrow(source, Vectors.charAt(from), target, Vectors.byteAt(to), count, Vectors.LATIN_1)
                : encodeLatin1ByLoop(source, from, target, to, count);
    }

    @Original("implEncodeISOArray")
    static native int encodeLatin1ByLoop(byte[] source, int from, byte[] target, int to, int count);
}
