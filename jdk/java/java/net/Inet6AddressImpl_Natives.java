package java.net;

import java.io.IOException;
import jkiln.net.HostNames;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Looks names up through the runtime. */
@Patch
final class Inet6AddressImpl_Natives {
    @Replace
    String getLocalHostName() {
        return HostNames.local();
    }

    @Replace
    InetAddress[] lookupAllHostAddr(String name, int policy) throws UnknownHostException {
        return HostNames.addressesOf(name, policy);
    }

    @Replace
    String getHostByAddr(byte[] host) throws IOException {
        return HostNames.nameOf(host);
    }
}
