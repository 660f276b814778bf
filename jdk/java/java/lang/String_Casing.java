package java.lang;

import java.util.Locale;
import java.util.Locale_Defaults;
import jkiln.vm.Build;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Maps cases without building the default locale, and at build time where no locale could change the result. */
@Patch
final class String_Casing {
    @Replace
    public String toLowerCase() {
        return ((String) (Object) this).toLowerCase(casingLocale('I'));
    }

    @Replace
    public String toUpperCase() {
        return ((String) (Object) this).toUpperCase(casingLocale('i'));
    }

    /** In ASCII, only the letter {@code turkic} has a mapping that depends on the language. */
    private Locale casingLocale(char turkic) {
        String text = (String) (Object) this;
        if (Build.isBuildTime() && StringCoding.countNonZeroAscii(text) == text.length() && text.indexOf(turkic) < 0) {
            return Locale.ROOT;
        }
        return Locale_Defaults.casingDefault();
    }
}
