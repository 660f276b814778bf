package java.util;

import jkiln.data.NumberSymbols;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Localizes numbers without starting the locale providers. */
@Patch
final class Formatter_Symbols {
    @Replace
    static char getZero(Locale locale) {
        return NumberSymbols.zero(locale);
    }

    @Replace
    static char getDecimalSeparator(Locale locale) {
        return NumberSymbols.decimalSeparator(locale);
    }

    @Replace
    static char getMinusSign(Locale locale) {
        return NumberSymbols.minusSign(locale);
    }
}
