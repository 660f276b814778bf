package jkiln.data;

import jkiln.vm.Computed;

/** What {@link jkiln.extract.Extract} has taken from the JDK. A table is in the executable only if code reads it. */
public final class Tables {
    // Archives of resource bundles.
    @Computed public static byte[] breakIterators;
    @Computed public static byte[] calendarData;
    @Computed public static byte[] collationData;
    @Computed public static byte[] currencyNames;
    @Computed public static byte[] currencySymbols;
    @Computed public static byte[] dateFormats;
    @Computed public static byte[] languageTags;
    @Computed public static byte[] localeNames;
    @Computed public static byte[] numberFormats;
    @Computed public static byte[] timeZoneNames;

    /** The text that {@link NumberSymbols} searches. */
    @Computed public static byte[] numberSymbols;

    /** See {@link CombiningClasses}. */
    @Computed public static byte[] combiningClasses;

    private Tables() {}
}
