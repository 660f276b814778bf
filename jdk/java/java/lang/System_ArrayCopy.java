package java.lang;

import jdk.internal.vm.annotation.ForceInline;
import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Inlined, so that the analysis sees which arrays each call copies between. */
@Patch
final class System_ArrayCopy {
    @Alias
    @ForceInline
    static native void arraycopy(Object source, int from, Object target, int to, int length);
}
