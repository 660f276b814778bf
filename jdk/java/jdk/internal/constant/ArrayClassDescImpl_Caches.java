package jdk.internal.constant;

import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Patch;

@Patch
final class ArrayClassDescImpl_Caches {
    @Alias @Benign String cachedDescriptorString;
}
