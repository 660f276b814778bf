package java.lang;

import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Patch;

/** A constant's hash only caches its identity hash. */
@Patch
final class Enum_Caches {
    @Alias @Benign int hash;
}
