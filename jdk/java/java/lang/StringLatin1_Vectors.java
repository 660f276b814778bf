package java.lang;

import jdk.internal.misc.Unsafe;
import jkiln.vm.Build;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** Compares, searches and widens many bytes at a time. */
@Patch
final class StringLatin1_Vectors {
    /**
     * Compares whole words. The first holds the length and the first elements, and the last ends in the array's
     * padding, which is zero.
     */
    @Replace
    public static boolean equals(byte[] left, byte[] right) {
        if (Build.isBuildTime()) {
            return equalsByLoop(left, right);
        }
        if (left.length != right.length) {
            return false;
        }
        if (left.length > Vectors.LONGEST_BY_WORDS) {
            return Vectors.mismatch(left, Vectors.byteAt(0), right, Vectors.byteAt(0), left.length) < 0;
        }
        Unsafe unsafe = Unsafe.getUnsafe();
        long end = Vectors.byteAt(left.length);
        for (long offset = Vectors.byteAt(-Integer.BYTES); offset < end; offset += Long.BYTES) {
            if (unsafe.getLong(left, offset) != unsafe.getLong(right, offset)) {
                return false;
            }
        }
        return true;
    }

    @Original("equals")
    static native boolean equalsByLoop(byte[] left, byte[] right);

    @Replace
    static int indexOfChar(byte[] text, int wanted, int start, int end) {
        return start < end && Vectors.suits(text.length, start, end - start)
                ? Vectors.indexFrom(start, Vectors.findByte(text, Vectors.byteAt(start), end - start, wanted))
                : indexOfCharByLoop(text, wanted, start, end);
    }

    @Original("indexOfChar")
    static native int indexOfCharByLoop(byte[] text, int wanted, int start, int end);

    @Replace
    public static int indexOf(byte[] text, int end, byte[] run, int runLength, int start) {
        if (runLength <= 0 || runLength > run.length || !Vectors.suits(text.length, start, end - start)) {
            return indexOfByLoop(text, end, run, runLength, start);
        }
        return Vectors.indexFrom(start, Vectors.findBytes(text, Vectors.byteAt(start), end - start, run, runLength));
    }

    @Original("indexOf")
    static native int indexOfByLoop(byte[] text, int end, byte[] run, int runLength, int start);

    @Replace
    public static void inflate(byte[] source, int from, char[] target, int to, int count) {
        if (Vectors.suits(source.length, from, count) && Vectors.suits(target.length, to, count)) {
            Vectors.widen(source, Vectors.byteAt(from), target, Vectors.charAt(to), count);
        } else {
            inflateByLoop(source, from, target, to, count);
        }
    }

    @Original("inflate")
    static native void inflateByLoop(byte[] source, int from, char[] target, int to, int count);

    @Replace
    private static int compareToUTF16Values(byte[] left, byte[] right, int leftLength, int rightLength) {
        int count = Math.min(leftLength, rightLength);
        if (!Vectors.suits(Math.min(left.length, right.length >> 1), 0, count)) {
            return compareByLoop(left, right, leftLength, rightLength);
        }
        int index = Vectors.mismatchBytesAndChars(left, right, count);
        return index < 0 ? leftLength - rightLength : (left[index] & 0xff) - StringUTF16.getChar(right, index);
    }

    @Original("compareToUTF16Values")
    static native int compareByLoop(byte[] left, byte[] right, int leftLength, int rightLength);
}
