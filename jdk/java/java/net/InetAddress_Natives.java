package java.net;

import jkiln.net.Addresses;
import jkiln.net.Sockets;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Asks the runtime which protocols the machine has. */
@Patch
final class InetAddress_Natives {
    @Replace
    static void init() {}

    @Replace
    static boolean isIPv4Available() {
        int probe = Sockets.open(Addresses.IPV4, Sockets.STREAM);
        if (probe >= 0) {
            Sockets.close(probe);
        }
        return probe >= 0;
    }

    @Replace
    static boolean isIPv6Supported() {
        return Sockets.usesIpv6();
    }
}
