package java.util;

import java.util.Optional;
import jkiln.vm.Alias;
import jkiln.vm.Build;
import jkiln.vm.Patch;
import jkiln.vm.Reads;
import jkiln.vm.Replace;
import jkiln.vm.Reset;
import jkiln.vm.RunProperties;
import sun.util.locale.BaseLocale;
import sun.util.locale.BaseLocale_Access;
import sun.util.locale.LocaleExtensions;

/** The default locales come from the run's environment, when they are first needed. */
@Patch
public final class Locale_Defaults {
    @Alias @Reset static volatile Locale defaultLocale;
    @Alias @Reset static volatile Locale defaultDisplayLocale;
    @Alias @Reset static volatile Locale defaultFormatLocale;
    @Reset private static volatile Locale startupCasing;

    @Alias
    private Locale_Defaults(BaseLocale base, LocaleExtensions extensions) {}

    @Alias
    static native Optional<LocaleExtensions> getDefaultExtensions(String property);

    /** Only the class's initializer calls this. */
    @Replace
    static Locale initDefault() {
        return null;
    }

    @Replace
    static Locale initDefault(Locale.Category category) {
        return fromProperties(category == Locale.Category.DISPLAY ? ".display" : ".format");
    }

    @Reads("defaultLocale")
    static Locale lazyDefault() {
        if (Build.isBuildTime()) {
            return fromProperties("");
        }
        if (defaultLocale == null) {
            synchronized (Locale.class) {
                if (defaultLocale == null) {
                    defaultLocale = fromProperties("");
                }
            }
        }
        return defaultLocale;
    }

    /** A locale that maps cases as the default does, found without the parsers and caches that build the default. */
    public static Locale casingDefault() {
        if (Build.isBuildTime()) {
            return lazyDefault();
        }
        Locale locale = defaultLocale;
        if (locale != null) {
            return locale;
        }
        if (startupCasing == null) {
            startupCasing = CasingLocales.forLanguage(RunProperties.get("user.language", ""));
        }
        return startupCasing;
    }

    /** The language must be interned. */
    static Locale uncached(String language) {
        return (Locale) (Object) new Locale_Defaults(BaseLocale_Access.createInstance(language, ""), null);
    }

    private static Locale fromProperties(String category) {
        String script = RunProperties.get("user.script", "");
        String country = RunProperties.get("user.country", "");
        String variant = RunProperties.get("user.variant", "");
        String region = RunProperties.get("user.region", "");
        if (!region.isEmpty()) {
            int split = region.indexOf('_');
            script = "";
            country = split < 0 ? region : region.substring(0, split);
            variant = split < 0 ? "" : region.substring(split + 1);
        }
        String extensions = RunProperties.get("user.extensions" + category, RunProperties.get("user.extensions"));
        return Locale.getInstance(
                RunProperties.get("user.language" + category, RunProperties.get("user.language", "en")),
                RunProperties.get("user.script" + category, script),
                RunProperties.get("user.country" + category, country),
                RunProperties.get("user.variant" + category, variant),
                getDefaultExtensions(extensions).orElse(null));
    }
}
