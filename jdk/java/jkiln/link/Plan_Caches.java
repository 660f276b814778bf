package jkiln.link;

import java.lang.invoke.MethodHandles.Lookup;
import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Patch;

/** Resolving descriptors only fills caches. */
@Patch
final class Plan_Caches {
    @Alias
    @Benign
    static native Plan of(Lookup caller, Linkage linkage);
}
