package sun.nio.ch;

import java.io.FileDescriptor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import jkiln.net.Addresses;
import jkiln.net.Sockets;
import jkiln.vm.Internal;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Internet sockets, on the runtime's plain system calls. */
@Patch
@Internal
final class Net_Natives {
    // Linux's numbers of options.
    private static final int REUSE_ADDRESS = 2;
    private static final int SEND_BUFFER = 7;
    private static final int RECEIVE_BUFFER = 8;
    private static final int LINGER = 13;
    private static final int TYPE_OF_SERVICE = 1;
    private static final int MULTICAST_ALL = 49;
    private static final int IPV6_MULTICAST_HOPS = 18;
    private static final int IPV6_ONLY = 26;
    private static final int IPV6_MULTICAST_ALL = 29;
    private static final int IPV6_TRAFFIC_CLASS = 67;

    /** A smaller buffer would drop even small datagrams, since the kernel counts its own overhead. */
    private static final int SMALLEST_RECEIVE_BUFFER = 1024;
    private static final int TYPE_OF_SERVICE_BITS = 0xfe;

    @Replace
    static int socket0(boolean preferIpv6, boolean isStream, boolean reuse, boolean fastLoopback) throws IOException {
        boolean isIpv6 = preferIpv6 && Sockets.usesIpv6();
        int family = isIpv6 ? Addresses.IPV6 : Addresses.IPV4;
        int socket = Sockets.check(Sockets.open(family, isStream ? Sockets.STREAM : Sockets.DATAGRAM));
        try {
            if (isIpv6) {
                Sockets.setInts(socket, Sockets.LEVEL_IPV6, IPV6_ONLY, 0);
            }
            if (reuse) {
                Sockets.setInts(socket, Sockets.LEVEL_SOCKET, REUSE_ADDRESS, 1);
            }
            if (!isStream) {
                // Not every kernel has this option.
                Sockets.setOption(socket, Sockets.LEVEL_IP, MULTICAST_ALL, new byte[Integer.BYTES]);
            }
            if (!isStream && isIpv6) {
                Sockets.setInts(socket, Sockets.LEVEL_IPV6, IPV6_MULTICAST_HOPS, 1);
                Sockets.setOption(socket, Sockets.LEVEL_IPV6, IPV6_MULTICAST_ALL, new byte[Integer.BYTES]);
            }
            return socket;
        } catch (IOException failure) {
            Sockets.close(socket);
            throw failure;
        }
    }

    @Replace
    static void bind0(FileDescriptor socket, boolean preferIpv6, boolean exclusive, InetAddress address, int port)
            throws IOException {
        Sockets.check(Sockets.bind(Sockets.number(socket), Addresses.encode(address, port, preferIpv6)));
    }

    @Replace
    static void listen(FileDescriptor socket, int backlog) throws IOException {
        Sockets.check(Sockets.listen(Sockets.number(socket), backlog));
    }

    @Replace
    static int connect0(boolean preferIpv6, FileDescriptor socket, InetAddress address, int port) throws IOException {
        byte[] target = Addresses.encode(address, port, preferIpv6);
        return Sockets.connectStatus(Sockets.connect(Sockets.number(socket), target));
    }

    @Replace
    static int accept(FileDescriptor listener, FileDescriptor accepted, InetSocketAddress[] peer) throws IOException {
        byte[] address = new byte[Addresses.LARGEST];
        int status = Sockets.acceptInto(listener, accepted, address);
        if (status > 0) {
            peer[0] = new InetSocketAddress(Addresses.decode(null, address), Addresses.port(address));
        }
        return status;
    }

    @Replace
    static void shutdown(FileDescriptor socket, int directions) throws IOException {
        int result = Sockets.shutDown(Sockets.number(socket), directions);
        Sockets.check(result == Sockets.NOT_CONNECTED ? 0 : result);
    }

    @Replace
    static int localPort(FileDescriptor socket) throws IOException {
        return Addresses.port(Sockets.address(socket, false));
    }

    @Replace
    static InetAddress localInetAddress(FileDescriptor socket) throws IOException {
        return Addresses.decode(null, Sockets.address(socket, false));
    }

    @Replace
    static int remotePort(FileDescriptor socket) throws IOException {
        return Addresses.port(Sockets.address(socket, true));
    }

    @Replace
    static InetAddress remoteInetAddress(FileDescriptor socket) throws IOException {
        return Addresses.decode(null, Sockets.address(socket, true));
    }

    @Replace
    static int getIntOption0(FileDescriptor socket, boolean convert, int level, int name) throws IOException {
        boolean isGeneral = level == Sockets.LEVEL_SOCKET;
        int[] value = Sockets.getInts(Sockets.number(socket), level, name, isGeneral && name == LINGER ? 2 : 1);
        if (value.length == 2) {
            return value[0] != 0 ? value[1] : -1;
        }
        // Linux doubles the size that a buffer is given.
        return convert && isGeneral && (name == SEND_BUFFER || name == RECEIVE_BUFFER) ? value[0] / 2 : value[0];
    }

    @Replace
    static void setIntOption0(FileDescriptor socket, boolean convert, int level, int name, int value, boolean isIpv6)
            throws IOException {
        int number = Sockets.number(socket);
        if (level == Sockets.LEVEL_SOCKET && name == LINGER) {
            Sockets.setInts(number, level, name, value >= 0 ? 1 : 0, Math.max(value, 0));
            return;
        }
        if (convert && level == Sockets.LEVEL_SOCKET && name == RECEIVE_BUFFER) {
            value = Math.max(value, SMALLEST_RECEIVE_BUFFER);
        } else if (convert && level == Sockets.LEVEL_IP && name == TYPE_OF_SERVICE) {
            value &= TYPE_OF_SERVICE_BITS;
        }
        Sockets.setInts(number, level, name, value);
        if (isIpv6 && level == Sockets.LEVEL_IPV6 && name == IPV6_TRAFFIC_CLASS) {
            Sockets.setInts(number, Sockets.LEVEL_IP, TYPE_OF_SERVICE, value);
        }
    }

    @Replace
    static int poll(FileDescriptor socket, int events, long milliseconds) throws IOException {
        return Sockets.check(Sockets.poll(Sockets.number(socket), events, milliseconds));
    }

    @Replace
    static boolean pollConnect(FileDescriptor socket, long milliseconds) throws IOException {
        int events = poll(socket, Net.POLLOUT, milliseconds);
        if (events != 0) {
            Sockets.checkConnected(Sockets.number(socket));
            Sockets.check((events & Net.POLLHUP) != 0 ? Sockets.NOT_CONNECTED : 0);
        }
        return events != 0;
    }

    @Replace
    static int available(FileDescriptor socket) throws IOException {
        return Sockets.check(Sockets.available(Sockets.number(socket)));
    }

    @Replace
    static int sendOOB(FileDescriptor socket, byte value) throws IOException {
        return (int) Sockets.status(Sockets.sendUrgent(Sockets.number(socket), value));
    }

    @Replace
    static boolean discardOOB(FileDescriptor socket) {
        return Sockets.discardUrgent(Sockets.number(socket));
    }

    @Replace
    static boolean isIPv6Available0() {
        return Sockets.usesIpv6();
    }
}
