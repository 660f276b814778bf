package java.net;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import jkiln.net.Addresses;
import jkiln.net.Interfaces;
import jkiln.net.Sockets;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Builds the interfaces from the runtime's list of their addresses. */
@Patch
final class NetworkInterface_Natives {
    @Alias String displayName;
    @Alias InetAddress[] addrs;
    @Alias InterfaceAddress[] bindings;
    @Alias NetworkInterface[] childs;
    @Alias NetworkInterface parent;
    @Alias boolean virtual;

    @Replace
    static void init() {}

    @Replace
    static NetworkInterface[] getAll() throws SocketException {
        Map<String, NetworkInterface> byName = new LinkedHashMap<>();
        for (Interfaces.Binding binding : Interfaces.bindings()) {
            if (binding.address()[0] == Addresses.IPV4 || Sockets.usesIpv6()) {
                // An address with a label such as eth0:1 belongs to eth0, and to a virtual interface below it.
                int colon = binding.name().indexOf(':');
                String name = colon < 0 ? binding.name() : binding.name().substring(0, colon);
                NetworkInterface real = byName.computeIfAbsent(name, _ -> named(name, binding.index()));
                self(real).add(binding);
                if (colon >= 0) {
                    self(self(real).child(binding.name(), binding.index())).add(binding);
                }
            }
        }
        // HotSpot lists the kernel's last interface, and an interface's last address, first.
        List<NetworkInterface> all = new ArrayList<>(byName.values());
        Collections.reverse(all);
        return all.isEmpty() ? null : all.toArray(new NetworkInterface[0]);
    }

    private static NetworkInterface_Natives self(NetworkInterface network) {
        return (NetworkInterface_Natives) (Object) network;
    }

    private static NetworkInterface named(String name, int index) {
        NetworkInterface network = new NetworkInterface(name, index, new InetAddress[0]);
        self(network).displayName = name;
        self(network).childs = new NetworkInterface[0];
        return network;
    }

    private NetworkInterface child(String name, int index) {
        for (NetworkInterface child : childs) {
            if (child.getName().equals(name)) {
                return child;
            }
        }
        NetworkInterface child = named(name, index);
        self(child).parent = (NetworkInterface) (Object) this;
        self(child).virtual = true;
        childs = Arrays.copyOf(childs, childs.length + 1);
        childs[childs.length - 1] = child;
        return child;
    }

    private void add(Interfaces.Binding binding) {
        InterfaceAddress_Fields added = new InterfaceAddress_Fields();
        byte[] host = Addresses.host(binding.address());
        if (binding.address()[0] == Addresses.IPV6) {
            added.address = new Inet6Address(null, host, binding.index());
            Inet6Address$Inet6AddressHolder_Scope holder = ((Inet6Address_Natives) (Object) added.address).holder6;
            holder.scope_ifname = (NetworkInterface) (Object) this;
            holder.scope_ifname_set = true;
        } else {
            added.address = new Inet4Address(null, host);
            if ((binding.flags() & Interfaces.BROADCAST) != 0 && binding.broadcast().length > 0) {
                added.broadcast = new Inet4Address(null, Addresses.host(binding.broadcast()));
            }
        }
        for (byte bits : Addresses.host(binding.mask())) {
            added.maskLength += (short) Integer.bitCount(bits & 0xff);
        }
        InterfaceAddress[] earlier = bindings == null ? new InterfaceAddress[0] : bindings;
        bindings = new InterfaceAddress[earlier.length + 1];
        bindings[0] = (InterfaceAddress) (Object) added;
        System.arraycopy(earlier, 0, bindings, 1, earlier.length);
        addrs = new InetAddress[bindings.length];
        Arrays.setAll(addrs, index -> bindings[index].getAddress());
    }

    private static NetworkInterface find(Predicate<NetworkInterface> test) throws SocketException {
        for (NetworkInterface candidate : Objects.requireNonNullElse(getAll(), new NetworkInterface[0])) {
            if (test.test(candidate)) {
                return candidate;
            }
            for (NetworkInterface child : self(candidate).childs) {
                if (test.test(child)) {
                    return child;
                }
            }
        }
        return null;
    }

    @Replace
    static NetworkInterface getByName0(String name) throws SocketException {
        return find(candidate -> candidate.getName().equals(name));
    }

    @Replace
    static NetworkInterface getByIndex0(int index) throws SocketException {
        return find(candidate -> candidate.getIndex() == index);
    }

    @Replace
    static NetworkInterface getByInetAddress0(InetAddress address) throws SocketException {
        return find(candidate -> Collections.list(candidate.getInetAddresses()).contains(address));
    }

    @Replace
    static boolean boundInetAddress0(InetAddress address) throws SocketException {
        return getByInetAddress0(address) != null;
    }

    @Replace
    static boolean isUp0(String name, int index) throws SocketException {
        return Interfaces.hasFlags(name, Interfaces.UP | Interfaces.RUNNING);
    }

    @Replace
    static boolean isLoopback0(String name, int index) throws SocketException {
        return Interfaces.hasFlags(name, Interfaces.LOOPBACK);
    }

    @Replace
    static boolean supportsMulticast0(String name, int index) throws SocketException {
        return Interfaces.hasFlags(name, Interfaces.MULTICAST);
    }

    @Replace
    static boolean isP2P0(String name, int index) throws SocketException {
        return Interfaces.hasFlags(name, Interfaces.POINT_TO_POINT);
    }

    @Replace
    static byte[] getMacAddr0(byte[] host, String name, int index) throws SocketException {
        return Interfaces.hardwareAddress(name);
    }

    @Replace
    static int getMTU0(String name, int index) throws SocketException {
        return Interfaces.mtu(name);
    }
}
