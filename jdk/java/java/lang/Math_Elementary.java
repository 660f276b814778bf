package java.lang;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/**
 * HotSpot has its own code for these, which almost always rounds correctly, and so does the system's library. The
 * JDK's Java code differs from both in the last bit for 3% to 10% of arguments.
 */
@Patch
final class Math_Elementary {
    @Replace
    static native double sin(double x);

    @Replace
    static native double cos(double x);

    @Replace
    static native double tan(double x);

    @Replace
    static native double exp(double x);

    @Replace
    static native double log(double x);

    /** C gives 1 for these bases whatever the exponent. */
    @Replace
    static double pow(double base, double exponent) {
        if (exponent == 2) {
            return base * base;
        }
        if (exponent == 0.5 && base > 0) {
            return Math.sqrt(base);
        }
        return Math.abs(base) == 1 && !Double.isFinite(exponent) ? Double.NaN : power(base, exponent);
    }

    private static native double power(double base, double exponent);
}
