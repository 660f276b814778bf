package jkiln.vm;

import jdk.internal.misc.Unsafe;

/**
 * The runtime's vector loops over arrays. They check nothing, so a caller first asks {@link #suits}, and otherwise
 * runs the JDK's code, which also throws as it should. Places are named as {@code Unsafe} names them.
 */
public final class Vectors {
    /** For fewer elements, a loop in Java beats the call. */
    private static final int FEWEST = 16;
    /** In bytes. Up to here, comparing words in Java beats the call. */
    public static final int LONGEST_BY_WORDS = 32;
    /** Limits for {@link #narrow}. */
    public static final int ASCII = 0x7f;
    public static final int LATIN_1 = 0xff;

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

    public static long longAt(int index) {
        return Unsafe.ARRAY_LONG_BASE_OFFSET + (long) index * Long.BYTES;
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

    /** These three look for the start of {@code run}, which is not empty. */
    public static native int findBytes(byte[] array, long offset, int count, byte[] run, int length);

    public static native int findChars(byte[] array, long offset, int count, byte[] run, int length);

    public static native int findBytesInChars(byte[] array, long offset, int count, byte[] run, int length);

    /** The index of the first byte that differs, or -1. */
    public static int firstDifference(Object left, long from, Object right, long to, int size) {
        Unsafe unsafe = Unsafe.getUnsafe();
        if (size > LONGEST_BY_WORDS) {
            return mismatch(left, from, right, to, size);
        }
        // The last word overlaps the one before.
        if (size >= Long.BYTES) {
            for (int at = 0; at < size; at += Long.BYTES) {
                at = Math.min(at, size - Long.BYTES);
                long bits = unsafe.getLong(left, from + at) ^ unsafe.getLong(right, to + at);
                if (bits != 0) {
                    return at + (Long.numberOfTrailingZeros(bits) >> 3);
                }
            }
        } else if (size >= Integer.BYTES) {
            int last = size - Integer.BYTES;
            long bits = Integer.toUnsignedLong(unsafe.getInt(left, from) ^ unsafe.getInt(right, to))
                    | Integer.toUnsignedLong(unsafe.getInt(left, from + last) ^ unsafe.getInt(right, to + last)) << 8 * last;
            return bits == 0 ? -1 : Long.numberOfTrailingZeros(bits) >> 3;
        } else {
            for (int at = 0; at < size; at++) {
                if (unsafe.getByte(left, from + at) != unsafe.getByte(right, to + at)) {
                    return at;
                }
            }
        }
        return -1;
    }

    public static native int mismatch(Object left, long from, Object right, long to, int size);

    public static native int mismatchBytesAndChars(byte[] bytes, byte[] chars, int count);

    public static native int hashUnsignedBytes(byte[] array, long offset, int count, int initial);

    public static native int hashBytes(byte[] array, long offset, int count, int initial);

    public static native int hashChars(Object array, long offset, int count, int initial);

    public static native int hashShorts(short[] array, long offset, int count, int initial);

    public static native int hashInts(int[] array, long offset, int count, int initial);

    public static native void fill(byte[] array, long offset, int count, byte value);

    /** A group is three bytes, or four characters. */
    public static native void encodeBase64(byte[] source, long from, int groups, byte[] target, long to, boolean isUrl);

    /** Stops before a group with a foreign character, and returns how many bytes it wrote. */
    public static native int decodeBase64(byte[] source, long from, int groups, byte[] target, long to, boolean isUrl);

    /** Of ints, or of floats that are not NaN. */
    public static native void sortWords(Object array, long offset, int count, boolean areFloats);

    public static native void sortDoubleWords(Object array, long offset, int count, boolean areFloats);
}
