package java.util;

import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** Fills many bytes at a time. */
@Patch
final class Arrays_Vectors {
    @Replace
    public static void fill(byte[] array, byte value) {
        fill(array, 0, array.length, value);
    }

    @Replace
    public static void fill(byte[] array, int start, int end, byte value) {
        if (start < end && Vectors.suits(array.length, start, end - start)) {
            Vectors.fill(array, Vectors.byteAt(start), end - start, value);
        } else {
            fillByLoop(array, start, end, value);
        }
    }

    @Original("fill")
    static native void fillByLoop(byte[] array, int start, int end, byte value);
}
