package jdk.internal.ref;

import java.lang.ref.Cleaner_Lazy;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Reads a cleaner's field directly, so that no initializer has to arrange that. */
@Patch
final class CleanerImpl_Lazy {
    @Replace
    static CleanerImpl getCleanerImpl(java.lang.ref.Cleaner cleaner) {
        return ((Cleaner_Lazy) (Object) cleaner).impl;
    }
}
