package jkiln.vm;

/** The runtime's loops for {@code BigInteger}. They check nothing, and each number is the start of its array. */
@Internal
public final class BigNumbers {
    private BigNumbers() {}

    /** The product is another array than the factors. */
    public static native void multiply(int[] left, int leftLength, int[] right, int rightLength, int[] product);

    public static native void square(int[] number, int length, int[] product);

    /** Montgomery's multiplication. The length is even. */
    public static native void multiplyAndReduce(
            int[] left, int[] right, int[] modulus, int length, long inverse, int[] product);

    /** Makes each digit from two neighbours in another array, shifted left by 1 to 31 bits. */
    public static native void shift(int[] source, int[] target, long to, int count, int distance);
}
