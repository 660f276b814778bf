package jkiln.vm;

import jdk.internal.util.DecimalDigits;
import jdk.internal.vm.annotation.ForceInline;

/**
 * The steps of a string concatenation. The builder adds a method for each sequence of types that a program joins:
 * it measures the parts, allocates the result, and fills that from the end.
 *
 * <p>A <em>size</em> holds twice the number of chars, plus one if any of them is outside Latin-1.
 */
@Internal
public final class Concat {
    /** Up to here, a loop is quicker than a call of the copying routine. */
    private static final int SHORT_COPY = 6;

    private Concat() {}

    @ForceInline
    public static String orNull(String part) {
        return part == null ? "null" : part;
    }

    @ForceInline
    public static long measure(long size, String part) {
        return (size + 2L * part.length()) | internals(part).coder;
    }

    @ForceInline
    public static long measure(long size, char part) {
        return (size + 2) | ((0xFF - part) >>> 31);
    }

    public static long measure(long size, boolean part) {
        return measure(size, String.valueOf(part));
    }

    public static long measure(long size, int part) {
        return size + 2 * DecimalDigits.stringSize(part);
    }

    public static long measure(long size, long part) {
        return size + 2 * DecimalDigits.stringSize(part);
    }

    @ForceInline
    public static byte coder(long size) {
        return (byte) (size & 1);
    }

    @ForceInline
    public static int length(long size) {
        return (int) (size >> 1);
    }

    public static byte[] allocate(long size) {
        long bytes = (size >> 1) << coder(size);
        if (bytes > Integer.MAX_VALUE) {
            throw new OutOfMemoryError("Overflow: String length out of range");
        }
        return new byte[(int) bytes];
    }

    /** Like its overloads, this puts a part before the char at {@code end}, and returns where the part starts. */
    public static int prepend(byte[] bytes, byte coder, int end, String part) {
        String_Parts source = internals(part);
        byte[] value = source.value;
        int start = end - (value.length >> source.coder);
        if (source.coder != coder) {
            for (int i = 0; i < value.length; i++) {
                bytes[2 * (start + i)] = value[i];
            }
        } else if (value.length <= SHORT_COPY) {
            int offset = start << coder;
            for (int i = 0; i < value.length; i++) {
                bytes[offset + i] = value[i];
            }
        } else {
            System.arraycopy(value, 0, bytes, start << coder, value.length);
        }
        return start;
    }

    /** The low byte comes first, and for Latin-1 it overwrites the high one. */
    @ForceInline
    public static int prepend(byte[] bytes, byte coder, int end, char part) {
        int offset = (end - 1) << coder;
        bytes[offset + coder] = (byte) (part >> 8);
        bytes[offset] = (byte) part;
        return end - 1;
    }

    public static int prepend(byte[] bytes, byte coder, int end, boolean part) {
        return prepend(bytes, coder, end, String.valueOf(part));
    }

    public static int prepend(byte[] bytes, byte coder, int end, int part) {
        return coder == 0
                ? DecimalDigits.uncheckedGetCharsLatin1(part, end, bytes)
                : DecimalDigits.uncheckedGetCharsUTF16(part, end, bytes);
    }

    public static int prepend(byte[] bytes, byte coder, int end, long part) {
        return coder == 0
                ? DecimalDigits.uncheckedGetCharsLatin1(part, end, bytes)
                : DecimalDigits.uncheckedGetCharsUTF16(part, end, bytes);
    }

    @ForceInline
    private static String_Parts internals(String string) {
        return (String_Parts) (Object) string;
    }
}
