package java.lang.invoke;

import jkiln.vm.Benign;
import jkiln.vm.Patch;

/** Looking up a member only fills caches. */
@Patch
@Benign
final class MethodHandles$Lookup_Caches {}
