package java.lang.invoke;

import jkiln.vm.Benign;
import jkiln.vm.Patch;

/** Making a handle changes nothing that the program can see. */
@Patch
@Benign
final class MethodHandles_Caches {}
