package java.lang.constant;

import jdk.internal.vm.annotation.Stable;
import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** The array is never changed, so offline bootstraps may read those of shared descriptors. */
@Patch
final class DynamicConstantDesc_Arguments {
    @Alias @Stable ConstantDesc[] bootstrapArgs;
}
