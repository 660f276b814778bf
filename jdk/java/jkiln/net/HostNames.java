package jkiln.net;

import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.net.spi.InetAddressResolver.LookupPolicy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Looks names and addresses up with the system's resolver. */
public final class HostNames {
    private static final int ANY_FAMILY = 0;

    private HostNames() {}

    /** {@code policy} has the characteristics of a {@link LookupPolicy}. */
    public static InetAddress[] addressesOf(String name, int policy) throws UnknownHostException {
        boolean wantsIpv4 = (policy & LookupPolicy.IPV4) != 0;
        boolean wantsIpv6 = (policy & LookupPolicy.IPV6) != 0;
        byte[] row;
        try {
            row = resolve(name, wantsIpv4 == wantsIpv6 ? ANY_FAMILY : wantsIpv4 ? Addresses.IPV4 : Addresses.IPV6);
        } catch (IOException failure) {
            throw new UnknownHostException(name + ": " + failure.getMessage());
        }
        List<InetAddress> found = new ArrayList<>();
        int preferred = 0;
        for (int start = 0, end; start < row.length; start = end) {
            boolean isIpv6 = row[start] == Addresses.IPV6;
            end = start + (isIpv6 ? Addresses.SIZE_6 : Addresses.SIZE_4);
            InetAddress address = Addresses.decode(name, Arrays.copyOfRange(row, start, end));
            if (!found.contains(address)) {
                boolean comesFirst = (policy & (isIpv6 ? LookupPolicy.IPV6_FIRST : LookupPolicy.IPV4_FIRST)) != 0;
                found.add(comesFirst ? preferred++ : found.size(), address);
            }
        }
        return found.toArray(new InetAddress[0]);
    }

    public static String nameOf(byte[] host) throws IOException {
        InetAddress address = InetAddress.getByAddress(host);
        String name = reverse(Addresses.encode(address, 0, address instanceof Inet6Address));
        if (name.isEmpty()) {
            throw new UnknownHostException();
        }
        return name;
    }

    public static native String local();

    private static native byte[] resolve(String name, int family) throws IOException;

    private static native String reverse(byte[] address);
}
