package jkiln.vm;

import java.util.Formattable;
import java.util.FormattableFlags;
import java.util.Formatter;
import java.util.Formatter_Digits;
import java.util.Locale;
import jdk.internal.vm.annotation.DontInline;

/**
 * The steps of a {@code String.format} whose format the builder has parsed. Each appends the text before a conversion
 * and then the argument. A width of zero is none, and a negative one pads on the right.
 */
@Internal
public final class ConstantFormat {
    private final StringBuilder out = new StringBuilder();
    private final Locale given;
    private final boolean isInDefaultLocale;

    private ConstantFormat(Locale given, boolean isInDefaultLocale) {
        this.given = given;
        this.isInDefaultLocale = isInDefaultLocale;
    }

    @DontInline
    static ConstantFormat inDefaultLocale() {
        return new ConstantFormat(null, true);
    }

    @DontInline
    static ConstantFormat inLocale(Locale locale) {
        return new ConstantFormat(locale, false);
    }

    @DontInline
    void string(String before, Object argument, int width) {
        out.append(before);
        if (argument instanceof Formattable self) {
            int flags = width < 0 ? FormattableFlags.LEFT_JUSTIFY : 0;
            self.formatTo(new Formatter(out, locale()), flags, width == 0 ? -1 : Math.abs(width), -1);
        } else {
            justify(argument == null ? "null" : argument.toString(), width);
        }
    }

    @DontInline
    void decimal(String before, Number argument, int width, boolean padsWithZeros) {
        out.append(before);
        if (argument == null) {
            justify("null", width);
            return;
        }
        long value = argument.longValue();
        String digits = Long.toString(value);
        int start = out.length();
        if (padsWithZeros) {
            int sign = value < 0 ? 1 : 0;
            out.append(digits, 0, sign);
            pad('0', width - digits.length());
            out.append(digits, sign, digits.length());
        } else {
            justify(digits, width);
        }
        char zero = Formatter_Digits.getZero(locale());
        for (int index = start; zero != '0' && index < out.length(); index++) {
            if (out.charAt(index) >= '0') {
                out.setCharAt(index, (char) (out.charAt(index) - '0' + zero));
            }
        }
    }

    /** The mask keeps the bits of the argument's type. */
    @DontInline
    void hexadecimal(String before, Number argument, int width, boolean padsWithZeros, long mask, boolean isUpper) {
        out.append(before);
        String digits = argument == null ? "null" : Long.toHexString(argument.longValue() & mask);
        int start = out.length();
        if (padsWithZeros && argument != null) {
            pad('0', width - digits.length());
            out.append(digits);
        } else {
            justify(digits, width);
        }
        for (int index = start; isUpper && index < out.length(); index++) {
            if (out.charAt(index) >= 'a') {
                out.setCharAt(index, (char) (out.charAt(index) - 'a' + 'A'));
            }
        }
    }

    @DontInline
    void line(String before) {
        out.append(before).append(System.lineSeparator());
    }

    @DontInline
    String finish(String rest) {
        return out.append(rest).toString();
    }

    private Locale locale() {
        return isInDefaultLocale ? Locale.getDefault(Locale.Category.FORMAT) : given;
    }

    private void justify(String text, int width) {
        if (width > 0) {
            pad(' ', width - text.length());
        }
        out.append(text);
        if (width < 0) {
            pad(' ', -width - text.length());
        }
    }

    private void pad(char filler, int count) {
        for (int index = 0; index < count; index++) {
            out.append(filler);
        }
    }
}
