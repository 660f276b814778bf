package java.lang.invoke;

import jkiln.vm.Benign;
import jkiln.vm.Patch;

/** Its options tune class generation, which never happens. */
@Patch
@Benign
final class MethodHandleStatics_Caches {}
