package java.net;

import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The runtime needs no field of this class. */
@Patch
final class Inet6Address_Natives {
    @Alias Inet6Address$Inet6AddressHolder_Scope holder6;

    @Replace
    static void init() {}
}
