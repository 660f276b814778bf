package jdk.internal.util;

import jkiln.vm.Build;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** Compares and hashes many elements at a time. */
@Patch
final class ArraysSupport_Vectors {
    /** The JDK's own loop compares a word at a time, so the call pays only for this many bytes. */
    private static final int FEWEST_COMPARED = 64;

    @Replace
    public static int vectorizedMismatch(Object left, long from, Object right, long to, int count, int shift) {
        long size = (long) count << shift;
        if (Build.isBuildTime() || size < FEWEST_COMPARED || size > Integer.MAX_VALUE) {
            return mismatchByWords(left, from, right, to, count, shift);
        }
        // For equal ranges this is -1, the complement of the number of elements left to compare.
        return Vectors.mismatch(left, from, right, to, (int) size) >> shift;
    }

    @Original("vectorizedMismatch")
    static native int mismatchByWords(Object left, long from, Object right, long to, int count, int shift);

    @Replace
    static int unsignedHashCode(int initial, byte[] array, int start, int count) {
        return Vectors.suits(array.length, start, count)
                ? Vectors.hashUnsignedBytes(array, Vectors.byteAt(start), count, initial)
                : unsignedHashByLoop(initial, array, start, count);
    }

    @Original("unsignedHashCode")
    static native int unsignedHashByLoop(int initial, byte[] array, int start, int count);

    @Replace
    static int utf16hashCode(int initial, byte[] array, int start, int count) {
        return Vectors.suits(array.length >> 1, start, count)
                ? Vectors.hashChars(array, Vectors.charAt(start), count, initial)
                : utf16HashByLoop(initial, array, start, count);
    }

    @Original("utf16hashCode")
    static native int utf16HashByLoop(int initial, byte[] array, int start, int count);

    @Replace
    static int hashCode(int initial, byte[] array, int start, int count) {
        return Vectors.suits(array.length, start, count)
                ? Vectors.hashBytes(array, Vectors.byteAt(start), count, initial)
                : hashByLoop(initial, array, start, count);
    }

    @Original("hashCode")
    static native int hashByLoop(int initial, byte[] array, int start, int count);

    @Replace
    static int hashCode(int initial, char[] array, int start, int count) {
        return Vectors.suits(array.length, start, count)
                ? Vectors.hashChars(array, Vectors.charAt(start), count, initial)
                : hashByLoop(initial, array, start, count);
    }

    @Original("hashCode")
    static native int hashByLoop(int initial, char[] array, int start, int count);

    @Replace
    static int hashCode(int initial, int[] array, int start, int count) {
        return Vectors.suits(array.length, start, count)
                ? Vectors.hashInts(array, Vectors.intAt(start), count, initial)
                : hashByLoop(initial, array, start, count);
    }

    @Original("hashCode")
    static native int hashByLoop(int initial, int[] array, int start, int count);
}
