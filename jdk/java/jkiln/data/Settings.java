package jkiln.data;

import jkiln.vm.Computed;

/** What the build's options say. */
public final class Settings {
    /** The {@code -ea} and {@code -da} options, between spaces. */
    @Computed public static String assertions;
    @Computed public static boolean previews;
    /** Whether any module comes from the module path. */
    @Computed public static boolean hasModules;
    /** The {@code --add-} options, between spaces. */
    @Computed public static String moduleOptions;
    /** The only languages that have locale data, each between spaces; or null. */
    @Computed public static String languages;

    private Settings() {}
}
