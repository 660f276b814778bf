package java.lang;

import jkiln.vm.IdentityHash;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Reads the hash without calling the runtime. */
@Patch
final class System_IdentityHash {
    @Replace
    public static int identityHashCode(Object object) {
        return object == null ? 0 : IdentityHash.of(object);
    }
}
