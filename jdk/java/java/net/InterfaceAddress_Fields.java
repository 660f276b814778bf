package java.net;

import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** HotSpot's native code fills these in. */
@Patch
final class InterfaceAddress_Fields {
    @Alias InetAddress address;
    @Alias Inet4Address broadcast;
    @Alias short maskLength;

    @Alias
    InterfaceAddress_Fields() {}
}
