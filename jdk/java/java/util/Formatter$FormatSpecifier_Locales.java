package java.util;

import java.io.IOException;
import jkiln.data.Features;
import jkiln.data.NumberSymbols;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Unsupported;

/** Keeps the locale providers and the calendars out of programs that format only text and numbers. */
@Patch
final class Formatter$FormatSpecifier_Locales {
    @Replace
    StringBuilder localizedMagnitude(
            Formatter formatter, StringBuilder given, CharSequence number, int offset, int flags, int width,
            Locale locale) {
        StringBuilder out = given == null ? new StringBuilder() : given;
        int start = out.length();
        char zero = NumberSymbols.zero(locale);
        int groupSize = Formatter.Flags.contains(flags, Formatter.Flags.GROUP) ? NumberSymbols.groupSize(locale) : 0;
        int point = offset;
        while (point < number.length() && number.charAt(point) != '.') {
            point++;
        }
        for (int index = offset; index < number.length(); index++) {
            if (groupSize > 1 && index > offset && index < point && (point - index) % groupSize == 0) {
                out.append(NumberSymbols.groupingSeparator(locale));
            }
            char digit = (char) (number.charAt(index) - '0' + zero);
            out.append(index == point ? NumberSymbols.decimalSeparator(locale) : digit);
        }
        if (out.length() < width && Formatter.Flags.contains(flags, Formatter.Flags.ZERO_PAD)) {
            out.insert(start, String.valueOf(zero).repeat(width - out.length()));
        }
        return out;
    }

    @Replace
    void printDateTime(Formatter formatter, Object argument, Locale locale) throws IOException {
        if (!Features.dateConversions) {
            throw Unsupported.leftOut("The conversion", "%t");
        }
        printWithCalendar(formatter, argument, locale);
    }

    @Original("printDateTime")
    native void printWithCalendar(Formatter formatter, Object argument, Locale locale) throws IOException;
}
