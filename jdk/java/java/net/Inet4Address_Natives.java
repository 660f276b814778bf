package java.net;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The runtime needs no field of this class. */
@Patch
final class Inet4Address_Natives {
    @Replace
    static void init() {}
}
