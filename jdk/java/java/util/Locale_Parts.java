package java.util;

import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Patch;
import sun.util.locale.BaseLocale;
import sun.util.locale.LocaleExtensions;

/** A locale never changes, although these fields are not final. */
@Patch
final class Locale_Parts {
    @Alias @Benign BaseLocale baseLocale;
    @Alias @Benign LocaleExtensions localeExtensions;
    @Alias @Benign int hashCodeValue;
}
