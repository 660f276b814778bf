package jkiln.vm;

import java.util.Locale;

/** The locales whose numbers are written as in Java source, so that no locale provider has to be started for them. */
public final class PlainLocales {
    private PlainLocales() {}

    public static boolean contains(Locale locale) {
        return locale.equals(Locale.US) || locale.equals(Locale.ENGLISH) || locale.equals(Locale.ROOT);
    }

    /** Null, which a formatter takes for no localization, instead of a plain locale. */
    public static Locale nullIfPlain(Locale locale) {
        return locale == null || contains(locale) ? null : locale;
    }
}
