package java.lang;

import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Patch;

/** A thread-local's number only spreads it over a table. */
@Patch
final class ThreadLocal_Caches {
    @Alias
    @Benign
    static native int nextHashCode();
}
