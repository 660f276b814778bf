package jkiln.vm;

import jdk.internal.misc.Unsafe;

/**
 * The runtime's vector loops over arrays. They check nothing, so a caller first asks {@link #suits}, and otherwise
 * runs the JDK's code, which also throws as it should. Places are named as {@code Unsafe} names them.
 */
public final class Vectors {
    /** For fewer elements, a loop in Java beats the call. */
    private static final int FEWEST = 16;

    private Vectors() {}

    /** Whether the range is long enough, and lies inside an array of that capacity, and the runtime is there. */
    public static boolean suits(int capacity, int start, int count) {
        return !Build.isBuildTime() && count >= FEWEST && start >= 0 && count <= capacity - start;
    }

    public static long byteAt(int index) {
        return Unsafe.ARRAY_BYTE_BASE_OFFSET + index;
    }

    /** Also for the characters of a {@code byte[]}, whose elements start at the same offset. */
    public static long charAt(int index) {
        return Unsafe.ARRAY_CHAR_BASE_OFFSET + (long) index * Character.BYTES;
    }

    public static long intAt(int index) {
        return Unsafe.ARRAY_INT_BASE_OFFSET + (long) index * Integer.BYTES;
    }

    /** Turns the result of a search that began at {@code start} into an index. */
    public static int indexFrom(int start, int found) {
        return found < 0 ? -1 : start + found;
    }

    /** How many bytes there are before the first negative one. */
    public static native int countAscii(byte[] array, long offset, int count);

    /** Copies bytes to characters. */
    public static native void widen(byte[] source, long from, Object target, long to, int count);

    /** Copies characters to bytes, up to the first above a limit of the form 2^n - 1, and returns how many. */
    public static native int narrow(Object source, long from, byte[] target, long to, int count, int limit);

    public static native int findByte(byte[] array, long offset, int count, int wanted);

    public static native int findChar(byte[] array, long offset, int count, int wanted);

    /** The sizes are in bytes, and the result in units of that many bytes. */
    public static native int findRun(
            byte[] array, long offset, int size, byte[] run, long runOffset, int runSize, int unit);

    /** The index of the first byte that differs, or -1. */
    public static native int mismatch(Object left, long leftOffset, Object right, long rightOffset, int size);

    public static native int hashUnsignedBytes(byte[] array, long offset, int count, int initial);

    public static native int hashBytes(byte[] array, long offset, int count, int initial);

    public static native int hashChars(Object array, long offset, int count, int initial);

    public static native int hashInts(int[] array, long offset, int count, int initial);

    public static native void fill(byte[] array, long offset, int count, byte value);
}
