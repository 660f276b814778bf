package java.lang;

import jdk.internal.misc.Unsafe;
import jkiln.vm.Build;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** Compares, searches, narrows and widens many characters at a time. */
@Patch
final class StringUTF16_Vectors {
    @Replace
    public static int compress(char[] source, int from, byte[] target, int to, int count) {
        return Vectors.suits(source.length, from, count) && Vectors.suits(target.length, to, count)
                ? Vectors.narrow(source, Vectors.charAt(from), target, Vectors.byteAt(to), count, Vectors.LATIN_1)
                : compressByLoop(source, from, target, to, count);
    }

    @Original("compress")
    static native int compressByLoop(char[] source, int from, byte[] target, int to, int count);

    @Replace
    public static int compress(byte[] source, int from, byte[] target, int to, int count) {
        return Vectors.suits(source.length >> 1, from, count) && Vectors.suits(target.length, to, count)
                ? Vectors.narrow(source, Vectors.charAt(from), target, Vectors.byteAt(to), count, Vectors.LATIN_1)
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
        return Vectors.indexFrom(start, Vectors.findChars(text, Vectors.charAt(start), end - start, run, runLength));
    }

    @Original("indexOfUnsafe")
    static native int indexOfByLoop(byte[] text, int end, byte[] run, int runLength, int start);

    @Replace
    public static int indexOfLatin1Unsafe(byte[] text, int end, byte[] run, int runLength, int start) {
        if (runLength <= 0 || runLength > run.length || !Vectors.suits(text.length >> 1, start, end - start)) {
            return indexOfLatin1ByLoop(text, end, run, runLength, start);
        }
        int found = Vectors.findBytesInChars(text, Vectors.charAt(start), end - start, run, runLength);
        return Vectors.indexFrom(start, found);
    }

    @Original("indexOfLatin1Unsafe")
    static native int indexOfLatin1ByLoop(byte[] text, int end, byte[] run, int runLength, int start);

    /** The callers have checked the lengths. */
    @Replace
    private static int compareValues(byte[] left, byte[] right, int leftLength, int rightLength) {
        if (Build.isBuildTime()) {
            return compareByLoop(left, right, leftLength, rightLength);
        }
        int size = 2 * Math.min(leftLength, rightLength);
        int index = Vectors.firstDifference(left, Vectors.byteAt(0), right, Vectors.byteAt(0), size) >> 1;
        return index < 0 ? leftLength - rightLength : StringUTF16.getChar(left, index) - StringUTF16.getChar(right, index);
    }

    @Original("compareValues")
    static native int compareByLoop(byte[] left, byte[] right, int leftLength, int rightLength);

    @Replace
    public static byte[] toBytes(char[] source, int from, int count) {
        if (!Vectors.suits(source.length, from, count)) {
            return toBytesByLoop(source, from, count);
        }
        byte[] target = StringUTF16.newBytesFor(count);
        Unsafe.getUnsafe().copyMemory(source, Vectors.charAt(from), target, Vectors.charAt(0), 2L * count);
        return target;
    }

    @Original("toBytes")
    static native byte[] toBytesByLoop(char[] source, int from, int count);
}
