package java.lang.constant;

import jkiln.vm.Benign;
import jkiln.vm.Patch;

/** Its initializer fills in a table that only its users read. */
@Patch
@Benign
final class ConstantDescs_Caches {}
