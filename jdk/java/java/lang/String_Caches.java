package java.lang;

import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Patch;

/** A string's hash is the same whoever computes it first. */
@Patch
final class String_Caches {
    @Alias @Benign int hash;
    @Alias @Benign boolean hashIsZero;
}
