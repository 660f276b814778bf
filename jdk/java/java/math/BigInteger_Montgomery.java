package java.math;

import jkiln.vm.Build;
import jkiln.vm.Crypto;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The step of {@code modPow}, and so of RSA, in the runtime. The callers have checked the lengths. */
@Patch
final class BigInteger_Montgomery {
    @Replace
    private static int[] implMontgomeryMultiply(int[] left, int[] right, int[] modulus, int length, long inverse, int[] product) {
        if (Build.isBuildTime()) {
            return multiplyInJava(left, right, modulus, length, inverse, product);
        }
        Crypto.montgomeryMultiply(left, right, modulus, length, inverse, product);
        return product;
    }

    @Replace
    private static int[] implMontgomerySquare(int[] number, int[] modulus, int length, long inverse, int[] product) {
        return implMontgomeryMultiply(number, number, modulus, length, inverse, product);
    }

    @Original("implMontgomeryMultiply")
    private static native int[] multiplyInJava(int[] left, int[] right, int[] modulus, int length, long inverse, int[] product);
}
