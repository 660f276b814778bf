package java.net;

import java.io.IOException;
import java.net.spi.InetAddressResolver.LookupPolicy;
import jkiln.net.HostNames;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Looks names up through the runtime. */
@Patch
final class Inet4AddressImpl_Natives {
    @Replace
    String getLocalHostName() {
        return HostNames.local();
    }

    @Replace
    InetAddress[] lookupAllHostAddr(String name) throws UnknownHostException {
        return HostNames.addressesOf(name, LookupPolicy.IPV4);
    }

    @Replace
    String getHostByAddr(byte[] host) throws IOException {
        return HostNames.nameOf(host);
    }
}
