package sun.util.locale;

import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Patch;

/** A locale's hash is the same whoever computes it first. */
@Patch
final class BaseLocale_Caches {
    @Alias @Benign int hash;
}
