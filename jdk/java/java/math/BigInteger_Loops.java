package java.math;

import jkiln.vm.BigNumbers;
import jkiln.vm.Build;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** The inner loops, in the runtime. The callers have checked the lengths. */
@Patch
final class BigInteger_Loops {
    /** With fewer products of digits, a loop in Java beats the call. */
    private static final int FEWEST_PRODUCTS = 16;

    @Replace
    private static int[] implMultiplyToLen(int[] left, int leftLength, int[] right, int rightLength, int[] product) {
        if (Build.isBuildTime() || (long) leftLength * rightLength < FEWEST_PRODUCTS || product == left || product == right) {
            return multiplyInJava(left, leftLength, right, rightLength, product);
        }
        BigNumbers.multiply(left, leftLength, right, rightLength, product);
        return product;
    }

    @Original("implMultiplyToLen")
    private static native int[] multiplyInJava(int[] left, int leftLength, int[] right, int rightLength, int[] product);

    @Replace
    private static int[] implSquareToLen(int[] number, int length, int[] product, int productLength) {
        if (Build.isBuildTime() || product == number) {
            return squareInJava(number, length, product, productLength);
        }
        BigNumbers.square(number, length, product);
        return product;
    }

    @Original("implSquareToLen")
    private static native int[] squareInJava(int[] number, int length, int[] product, int productLength);

    @Replace
    private static void shiftLeftImplWorker(int[] target, int[] source, int to, int distance, int count) {
        if (suitsShift(target, source, to, distance, count)) {
            BigNumbers.shift(source, target, Vectors.intAt(to), count, distance);
        } else {
            shiftLeftInJava(target, source, to, distance, count);
        }
    }

    @Original("shiftLeftImplWorker")
    private static native void shiftLeftInJava(int[] target, int[] source, int to, int distance, int count);

    @Replace
    private static void shiftRightImplWorker(int[] target, int[] source, int to, int distance, int count) {
        if (to <= 1 && suitsShift(target, source, to, distance, count)) {
            BigNumbers.shift(source, target, Vectors.intAt(to), count, Integer.SIZE - distance);
        } else {
            shiftRightInJava(target, source, to, distance, count);
        }
    }

    @Original("shiftRightImplWorker")
    private static native void shiftRightInJava(int[] target, int[] source, int to, int distance, int count);

    private static boolean suitsShift(int[] target, int[] source, int to, int distance, int count) {
        return Vectors.suits(target.length, to, count) && count < source.length && source != target
                && distance > 0 && distance < Integer.SIZE;
    }

    @Replace
    private static int[] implMontgomeryMultiply(int[] left, int[] right, int[] modulus, int length, long inverse, int[] product) {
        if (Build.isBuildTime()) {
            return reduceInJava(left, right, modulus, length, inverse, product);
        }
        BigNumbers.multiplyAndReduce(left, right, modulus, length, inverse, product);
        return product;
    }

    @Replace
    private static int[] implMontgomerySquare(int[] number, int[] modulus, int length, long inverse, int[] product) {
        return implMontgomeryMultiply(number, number, modulus, length, inverse, product);
    }

    @Original("implMontgomeryMultiply")
    private static native int[] reduceInJava(int[] left, int[] right, int[] modulus, int length, long inverse, int[] product);
}
