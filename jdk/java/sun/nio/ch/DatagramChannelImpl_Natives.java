package sun.nio.ch;

import java.io.FileDescriptor;
import java.io.IOException;
import jkiln.net.Addresses;
import jkiln.net.Sockets;
import jkiln.vm.Internal;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Sends and receives datagrams through the runtime. */
@Patch
@Internal
final class DatagramChannelImpl_Natives {
    @Replace
    static void disconnect0(FileDescriptor socket, boolean isIpv6) throws IOException {
        Sockets.check(Sockets.connect(Sockets.number(socket), new byte[Addresses.SIZE_6]));
    }

    @Replace
    static int receive0(FileDescriptor socket, long buffer, int count, long sender, boolean isConnected)
            throws IOException {
        int result;
        do {
            result = Sockets.receive(Sockets.number(socket), buffer, count, sender);
        } while (result == Sockets.REFUSED && !isConnected);
        return Sockets.addressedStatus(result);
    }

    @Replace
    static int send0(FileDescriptor socket, long buffer, int count, long target, int targetLength) throws IOException {
        return Sockets.addressedStatus(Sockets.send(Sockets.number(socket), buffer, count, target, targetLength));
    }
}
