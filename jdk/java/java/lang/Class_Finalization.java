package java.lang;

import jkiln.vm.Patch;
import jkiln.vm.RunTimeState;

/** Tells {@code clone} which copies to finalize. */
@Patch
public final class Class_Finalization {
    /** Set by the making of its first instance. */
    @RunTimeState public boolean hasFinalizer;

    private Class_Finalization() {}
}
