package sun.nio.ch;

import java.io.FileDescriptor;
import java.io.IOException;
import jkiln.net.Addresses;
import jkiln.net.Sockets;
import jkiln.vm.Internal;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Sockets in the file system, on the runtime's plain system calls. */
@Patch
@Internal
final class UnixDomainSockets_Natives {
    @Replace
    static int socket0() throws IOException {
        return Sockets.check(Sockets.open(Addresses.UNIX, Sockets.STREAM));
    }

    @Replace
    static void bind0(FileDescriptor socket, byte[] path) throws IOException {
        Sockets.check(Sockets.bind(Sockets.number(socket), Addresses.encodePath(path)));
    }

    @Replace
    static int connect0(FileDescriptor socket, byte[] path) throws IOException {
        return Sockets.connectStatus(Sockets.connect(Sockets.number(socket), Addresses.encodePath(path)));
    }

    @Replace
    static int accept0(FileDescriptor listener, FileDescriptor accepted, Object[] peer) throws IOException {
        byte[] address = new byte[Addresses.LARGEST];
        int status = Sockets.acceptInto(listener, accepted, address);
        peer[0] = Addresses.path(address);
        return status;
    }

    @Replace
    static byte[] localAddress0(FileDescriptor socket) throws IOException {
        return Addresses.path(Sockets.address(socket, false));
    }
}
