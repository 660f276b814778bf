package jkiln.data;

import java.nio.charset.StandardCharsets;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.util.Locale;
import jkiln.vm.Unsupported;

/**
 * All that {@code Formatter} needs to know of a locale. Taking it from a small table spares most programs the locale
 * providers and their data.
 */
public final class NumberSymbols {
    /** Stands for the countries that have no key with the language. */
    public static final String OTHER_COUNTRY = "ZZ";
    /** The zero, the decimal and grouping separators, the minus sign, and the size of a group as a digit. */
    private static final String PLAIN = "0.,-3";

    private static NumberSymbols latest;

    private final Locale locale;
    private final String symbols;

    private NumberSymbols(Locale locale, String symbols) {
        this.locale = locale;
        this.symbols = symbols;
    }

    public static char zero(Locale locale) {
        return of(locale).charAt(0);
    }

    public static char decimalSeparator(Locale locale) {
        return of(locale).charAt(1);
    }

    public static char groupingSeparator(Locale locale) {
        return of(locale).charAt(2);
    }

    public static char minusSign(Locale locale) {
        return of(locale).charAt(3);
    }

    /** Zero if digits are not grouped. */
    public static int groupSize(Locale locale) {
        return of(locale).charAt(4) - '0';
    }

    private static String of(Locale locale) {
        if (locale == null || locale == Locale.ROOT || locale == Locale.US || locale == Locale.ENGLISH) {
            return PLAIN;
        }
        NumberSymbols known = latest;
        if (known == null || !known.locale.equals(locale)) {
            latest = known = new NumberSymbols(locale, lookUp(locale));
        }
        return known.symbols;
    }

    private static String lookUp(Locale locale) {
        if (Features.unusualLocales || Features.localeProviders) {
            return fromProviders(locale);
        }
        // The two legacy locales that have both a variant and an extension are in the table.
        if (locale.hasExtensions() && locale.getVariant().isEmpty()) {
            throw Unsupported.leftOut("The data for extensions of the locale", locale.getLanguage());
        }
        return fromTable(new String(Tables.numberSymbols, StandardCharsets.UTF_8), locale);
    }

    public static String fromProviders(Locale locale) {
        DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale);
        int groupSize = 3;
        if (NumberFormat.getNumberInstance(locale) instanceof DecimalFormat format) {
            groupSize = format.isGroupingUsed() ? format.getGroupingSize() : 0;
        }
        return new String(new char[] {
            symbols.getZeroDigit(), symbols.getDecimalSeparator(), symbols.getGroupingSeparator(),
            symbols.getMinusSign(), (char) ('0' + groupSize),
        });
    }

    /** The table is a row of keys, each followed by its symbols. It omits what a more general key gives. */
    public static String fromTable(String table, Locale locale) {
        String language = locale.getLanguage();
        String[] keys = {
            key(locale),
            key(language, locale.getScript(), locale.getCountry(), ""),
            key(language, locale.getScript(), locale.getScript().isEmpty() ? locale.getCountry() : "", ""),
            key(language, "", locale.getCountry(), ""),
            key(language, "", locale.getCountry().isEmpty() ? "" : OTHER_COUNTRY, ""),
            key(language, "", "", ""),
        };
        for (String key : keys) {
            int start = table.indexOf(key);
            if (start >= 0) {
                return table.substring(start + key.length(), start + key.length() + PLAIN.length());
            }
        }
        return PLAIN;
    }

    public static String key(Locale locale) {
        return key(locale.getLanguage(), locale.getScript(), locale.getCountry(), locale.getVariant());
    }

    private static String key(String language, String script, String country, String variant) {
        return ";" + language + "_" + script + "_" + country + "_" + variant + "=";
    }
}
