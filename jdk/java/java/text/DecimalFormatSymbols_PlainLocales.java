package java.text;

import java.util.Locale;
import jkiln.vm.Alias;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.PlainLocales;
import jkiln.vm.Replace;

/** Knows the symbols of the plain locales, so that formatting a number in them starts no locale provider. */
@Patch
final class DecimalFormatSymbols_PlainLocales {
    @Alias Locale locale;
    @Alias char decimalSeparator;
    @Alias char groupingSeparator;
    @Alias char monetarySeparator;
    @Alias char monetaryGroupingSeparator;
    @Alias char patternSeparator;
    @Alias char zeroDigit;
    @Alias char digit;
    @Alias char percent;
    @Alias char perMill;
    @Alias char minusSign;
    @Alias char exponential;
    @Alias String percentText;
    @Alias String perMillText;
    @Alias String minusSignText;
    @Alias String exponentialSeparator;
    @Alias String infinity;
    @Alias String NaN;

    @Replace
    public static DecimalFormatSymbols getInstance(Locale locale) {
        return PlainLocales.contains(locale) ? new DecimalFormatSymbols(locale) : fromProvider(locale);
    }

    @Original("getInstance")
    static native DecimalFormatSymbols fromProvider(Locale locale);

    @Replace
    void initialize(Locale wanted) {
        if (!PlainLocales.contains(wanted)) {
            initializeFromProvider(wanted);
            return;
        }
        locale = wanted;
        decimalSeparator = monetarySeparator = '.';
        groupingSeparator = monetaryGroupingSeparator = ',';
        patternSeparator = ';';
        zeroDigit = '0';
        digit = '#';
        percent = '%';
        percentText = "%";
        perMill = '\u2030';
        perMillText = "\u2030";
        minusSign = '-';
        minusSignText = "-";
        exponential = 'E';
        exponentialSeparator = "E";
        infinity = "\u221e";
        NaN = "NaN";
    }

    @Original("initialize")
    native void initializeFromProvider(Locale wanted);
}
