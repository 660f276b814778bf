package java.lang;

import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Lets a thread-local be made at build time. */
@Patch
final class ThreadLocal_Caches {
    /** A thread-local's number only spreads it over a table. */
    @Alias
    @Benign
    static native int nextHashCode();

    /** The initializer would read a debugging property. */
    @Replace
    static boolean traceVirtualThreadLocals() {
        return false;
    }
}
