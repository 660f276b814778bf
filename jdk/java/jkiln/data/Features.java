package jkiln.data;

/**
 * Parts of the JDK that much code can reach and few programs use. The builder sets a switch once it sees a need;
 * until then, the analysis drops the code behind it.
 */
public final class Features {
    /** A format string may have a {@code %t} conversion. */
    public static boolean dateConversions;
    /** A locale may have a script or an extension that only the locale providers understand. */
    public static boolean unusualLocales;
    /** The application has locale providers of its own. */
    public static boolean localeProviders;
    /** Locales are shown by their names in words. */
    public static boolean localeNames;
    /** Every charset of the JDK is in the executable, or every one that the build has asked for. */
    public static boolean allCharsets;
    /** Currencies are named in words, and not only by symbols. */
    public static boolean currencyNames;
    /** The application has charset providers of its own. */
    public static boolean charsetProviders;
    /** Some service that is loaded may have a provider. */
    public static boolean services;
    /** The application logs, or has its own way to show what the JDK logs. */
    public static boolean logging;
    /** The application lists the security providers, or brings its own. */
    public static boolean allSecurityProviders;
    /** The application opens URLs. Many programs only parse them, and need neither HTTP nor TLS. */
    public static boolean urlConnections;
    /** A pattern that is compiled at run time may name a character. */
    public static boolean characterNames;
    /** Likewise, it may name a property, script or block. */
    public static boolean characterProperties;
    /** Likewise, it may match canonically equivalent text. */
    public static boolean canonicalEquivalence;
    /** An arena may be closed while another thread uses it. */
    public static boolean sharedArenas;

    private Features() {}
}
