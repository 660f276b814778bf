package java.net;

import java.io.IOException;
import jkiln.net.HostNames;
import jkiln.net.Reachability;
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

    @Replace
    boolean isReachable0(byte[] host, int scope, int timeout, byte[] local, int hops, int localScope)
            throws IOException {
        return Reachability.test(address(host, scope), local == null ? null : address(local, localScope), hops, timeout);
    }

    private static InetAddress address(byte[] host, int scope) throws UnknownHostException {
        return scope > 0 ? Inet6Address.getByAddress(null, host, scope) : InetAddress.getByAddress(host);
    }
}
