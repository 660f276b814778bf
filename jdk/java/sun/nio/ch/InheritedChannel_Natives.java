package sun.nio.ch;

import java.io.FileDescriptor;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channel;
import java.nio.channels.spi.SelectorProvider;
import java.util.Arrays;
import jkiln.net.Addresses;
import jkiln.net.Sockets;
import jkiln.vm.Descriptors;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The socket that inetd or systemd passes as standard input. */
@Patch
final class InheritedChannel_Natives {
    private static final int TYPE_OPTION = 3;

    @Replace
    static int open0(String path, int flags) throws IOException {
        return Descriptors.open(path, flags);
    }

    @Replace
    static void dup2(int from, int to) throws IOException {
        Sockets.status(Sockets.replace(from, to));
    }

    @Replace
    static Channel createChannel() throws IOException {
        byte[] type = new byte[Integer.BYTES];
        byte[] address = new byte[Addresses.LARGEST];
        Sockets.getOption(0, Sockets.LEVEL_SOCKET, TYPE_OPTION, type);
        Sockets.getAddress(0, false, address);
        ProtocolFamily family = switch (address[0]) {
            case Addresses.IPV4 -> StandardProtocolFamily.INET;
            case Addresses.IPV6 -> StandardProtocolFamily.INET6;
            case Addresses.UNIX -> StandardProtocolFamily.UNIX;
            default -> null;
        };
        if (family == null || type[0] != Sockets.STREAM && type[0] != Sockets.DATAGRAM) {
            return null;
        }
        FileDescriptor socket = IOUtil.newFD(Sockets.check(Sockets.duplicate(0)));
        SelectorProvider provider = SelectorProvider.provider();
        if (type[0] == Sockets.DATAGRAM) {
            return new InheritedChannel.InheritedDatagramChannelImpl(provider, socket);
        }
        Arrays.fill(address, (byte) 0);
        if (Sockets.getAddress(0, true, address) < 0) {
            return new InheritedChannel.InheritedServerSocketChannelImpl(provider, family, socket);
        }
        SocketAddress peer = family == StandardProtocolFamily.UNIX
                ? UnixDomainSocketAddress.of(new String(Addresses.path(address)))
                : new InetSocketAddress(Addresses.decode(null, address), Addresses.port(address));
        return new InheritedChannel.InheritedSocketChannelImpl(provider, socket, peer);
    }
}
