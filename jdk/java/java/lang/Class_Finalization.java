package java.lang;

import jkiln.vm.Computed;
import jkiln.vm.Patch;

/** Tells which of the objects that have had no constructor of their own to finalize. */
@Patch
public final class Class_Finalization {
    /** Whether it declares or inherits one. */
    @Computed public boolean hasFinalizer;

    private Class_Finalization() {}
}
