package jdk.internal.constant;

import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Patch;

@Patch
final class PrimitiveClassDescImpl_Caches {
    @Alias @Benign sun.invoke.util.Wrapper lazyWrapper;
}
