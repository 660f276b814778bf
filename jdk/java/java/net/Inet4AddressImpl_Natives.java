package java.net;

import java.io.IOException;
import java.net.spi.InetAddressResolver.LookupPolicy;
import jkiln.net.HostNames;
import jkiln.net.Reachability;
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

    @Replace
    boolean isReachable0(byte[] host, int timeout, byte[] local, int hops) throws IOException {
        InetAddress source = local == null ? null : InetAddress.getByAddress(local);
        return Reachability.test(InetAddress.getByAddress(host), source, hops, timeout);
    }
}
