package java.math;

import jdk.internal.vm.annotation.Stable;
import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** A number's digits never change, so any initializer may read them at build time. */
@Patch
final class BigInteger_Digits {
    @Alias @Stable int[] mag;
}
