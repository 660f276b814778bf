package sun.nio.ch;

import java.io.FileDescriptor;
import java.io.IOException;
import jkiln.net.Sockets;
import jkiln.vm.Internal;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Reads and writes streams through the runtime. */
@Patch
@Internal
final class SocketDispatcher_Natives {
    @Replace
    static int read0(FileDescriptor socket, long buffer, int count) throws IOException {
        return (int) Sockets.streamReadStatus(Sockets.receive(Sockets.number(socket), buffer, count, 0));
    }

    @Replace
    static long readv0(FileDescriptor socket, long vectors, int count) throws IOException {
        return Sockets.streamReadStatus(Sockets.receiveScattered(Sockets.number(socket), vectors, count));
    }

    @Replace
    static int write0(FileDescriptor socket, long buffer, int count) throws IOException {
        return (int) Sockets.status(Sockets.send(Sockets.number(socket), buffer, count, 0, 0));
    }

    @Replace
    static long writev0(FileDescriptor socket, long vectors, int count) throws IOException {
        return Sockets.status(Sockets.sendGathered(Sockets.number(socket), vectors, count));
    }
}
