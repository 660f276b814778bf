package java.util;

import jkiln.data.Features;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/**
 * Every {@code Format} has its locale's display name in {@code toString}, for debugging. That alone should not bring
 * in the names of all languages, countries and time zones.
 */
@Patch
final class Locale_Names {
    @Replace
    String getDisplayName(Locale inLocale) {
        return Features.localeNames ? lookUpDisplayName(inLocale) : toString();
    }

    @Original("getDisplayName")
    native String lookUpDisplayName(Locale inLocale);
}
