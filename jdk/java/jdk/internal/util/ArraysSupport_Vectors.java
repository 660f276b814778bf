package jdk.internal.util;

import jkiln.vm.Build;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** Compares and hashes many elements at a time. */
@Patch
final class ArraysSupport_Vectors {
    @Replace
    public static int mismatch(byte[] left, byte[] right, int count) {
        return mismatch(left, 0, right, 0, count);
    }

    /** The callers have checked the ranges. */
    @Replace
    public static int mismatch(byte[] left, int from, byte[] right, int to, int count) {
        return Build.isBuildTime()
                ? mismatchByLoop(left, from, right, to, count)
                : Vectors.firstDifference(left, Vectors.byteAt(from), right, Vectors.byteAt(to), count);
    }

    @Original("mismatch")
    static native int mismatchByLoop(byte[] left, int from, byte[] right, int to, int count);

    @Replace
    public static int vectorizedMismatch(Object left, long from, Object right, long to, int count, int shift) {
        long size = (long) count << shift;
        if (Build.isBuildTime() || size > Integer.MAX_VALUE) {
            return mismatchByWords(left, from, right, to, count, shift);
        }
        // For equal ranges this is -1, the complement of the number of elements left to compare.
        return Vectors.firstDifference(left, from, right, to, (int) size) >> shift;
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

    @Replace
    static int hashCode(int initial, short[] array, int start, int count) {
        return Vectors.suits(array.length, start, count)
                ? Vectors.hashShorts(array, Vectors.charAt(start), count, initial)
                : hashByLoop(initial, array, start, count);
    }

    @Original("hashCode")
    static native int hashByLoop(int initial, short[] array, int start, int count);
}
