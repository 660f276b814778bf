package sun.util.locale;

import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Lets the glue make a locale without the caches, which hold references. */
@Patch
public final class BaseLocale_Access {
    private BaseLocale_Access() {}

    @Alias
    public static native BaseLocale createInstance(String language, String region);
}
