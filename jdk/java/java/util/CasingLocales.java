package java.util;

/** One locale for each way of mapping cases. */
final class CasingLocales {
    private static final Locale TURKIC = Locale_Defaults.uncached("tr");
    private static final Locale LITHUANIAN = Locale_Defaults.uncached("lt");

    private CasingLocales() {}

    static Locale forLanguage(String language) {
        if (language.equalsIgnoreCase("tr") || language.equalsIgnoreCase("az")) {
            return TURKIC;
        }
        return language.equalsIgnoreCase("lt") ? LITHUANIAN : Locale.ROOT;
    }
}
