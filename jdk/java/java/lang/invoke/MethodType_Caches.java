package java.lang.invoke;

import jkiln.vm.Benign;
import jkiln.vm.Patch;

/** Method types are interned in a weak table. */
@Patch
@Benign
final class MethodType_Caches {}
