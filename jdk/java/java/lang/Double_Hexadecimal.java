package java.lang;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Trims zeros without a regular expression, since every use of {@code Formatter} reaches this. */
@Patch
final class Double_Hexadecimal {
    @Replace
    static String toHexString(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        long bits = Double.doubleToRawLongBits(value);
        long leadingOne = 1L << Double.PRECISION - 1;
        String digits = Long.toHexString(bits & leadingOne - 1 | leadingOne);
        int end = digits.length();
        while (end > 2 && digits.charAt(end - 1) == '0') {
            end--;
        }
        int exponent = value == 0 ? 0 : Math.max(Math.getExponent(value), Double.MIN_EXPONENT);
        return (bits < 0 ? "-0x" : "0x") + (Math.abs(value) < Double.MIN_NORMAL ? "0." : "1.")
                + digits.substring(1, end) + "p" + exponent;
    }
}
