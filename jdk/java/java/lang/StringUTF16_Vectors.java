package java.lang;

import jdk.internal.misc.Unsafe;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** Searches, narrows and widens many characters at a time. */
@Patch
final class StringUTF16_Vectors {
    private static final int LATIN_1_LIMIT = 0xff;

    @Replace
    public static int compress(char[] source, int from, byte[] target, int to, int count) {
        return Vectors.suits(source.length, from, count) && Vectors.suits(target.length, to, count)
                ? Vectors.narrow(source, Vectors.charAt(from), target, Vectors.byteAt(to), count, LATIN_1_LIMIT)
                : compressByLoop(source, from, target, to, count);
    }

    @Original("compress")
    static native int compressByLoop(char[] source, int from, byte[] target, int to, int count);

    @Replace
    public static int compress(byte[] source, int from, byte[] target, int to, int count) {
        return Vectors.suits(source.length >> 1, from, count) && Vectors.suits(target.length, to, count)
                ? Vectors.narrow(source, Vectors.charAt(from), target, Vectors.byteAt(to), count, LATIN_1_LIMIT)
                : compressByLoop(source, from, target, to, count);
    }

    @Original("compress")
    static native int compressByLoop(byte[] source, int from, byte[] target, int to, int count);

    @Replace
    public static void inflate(byte[] source, int from, byte[] target, int to, int count) {
        if (Vectors.suits(source.length, from, count) && Vectors.suits(target.length >> 1, to, count)) {
            Vectors.widen(source, Vectors.byteAt(from), target, Vectors.charAt(to), count);
        } else {
            inflateByLoop(source, from, target, to, count);
        }
    }

    @Original("inflate")
    static native void inflateByLoop(byte[] source, int from, byte[] target, int to, int count);

    @Replace
    public static void getChars(byte[] source, int start, int end, char[] target, int to) {
        int count = end - start;
        if (Vectors.suits(source.length >> 1, start, count) && Vectors.suits(target.length, to, count)) {
            Unsafe.getUnsafe()
                    .copyMemory(source, Vectors.charAt(start), target, Vectors.charAt(to), 2L * count);
        } else {
            getCharsByLoop(source, start, end, target, to);
        }
    }

    @Original("getChars")
    static native void getCharsByLoop(byte[] source, int start, int end, char[] target, int to);

    @Replace
    static int indexOfChar(byte[] text, int wanted, int start, int end) {
        return wanted >= 0 && start < end && Vectors.suits(text.length >> 1, start, end - start)
                ? Vectors.indexFrom(start, Vectors.findChar(text, Vectors.charAt(start), end - start, wanted))
                : indexOfCharByLoop(text, wanted, start, end);
    }

    @Original("indexOfChar")
    static native int indexOfCharByLoop(byte[] text, int wanted, int start, int end);

    @Replace
    static int indexOfUnsafe(byte[] text, int end, byte[] run, int runLength, int start) {
        if (runLength <= 0 || runLength > run.length >> 1 || !Vectors.suits(text.length >> 1, start, end - start)) {
            return indexOfByLoop(text, end, run, runLength, start);
        }
        int size = 2 * (end - start);
        int found = Vectors.findRun(text, Vectors.charAt(start), size, run, Vectors.charAt(0), 2 * runLength, 2);
        return Vectors.indexFrom(start, found);
    }

    @Original("indexOfUnsafe")
    static native int indexOfByLoop(byte[] text, int end, byte[] run, int runLength, int start);
}
