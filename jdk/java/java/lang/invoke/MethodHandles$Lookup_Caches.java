package java.lang.invoke;

import java.security.ProtectionDomain;
import jkiln.vm.Benign;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Looking up a member only fills caches. */
@Patch
@Benign
final class MethodHandles$Lookup_Caches {
    /** Only a class that is defined needs it, and that takes its origin from its neighbour. */
    @Replace
    private ProtectionDomain lookupClassProtectionDomain() {
        return null;
    }
}
