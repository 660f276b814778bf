package java.net;

import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** HotSpot's native code fills these in for the address of an interface. */
@Patch
final class Inet6Address$Inet6AddressHolder_Scope {
    @Alias NetworkInterface scope_ifname;
    @Alias boolean scope_ifname_set;
}
