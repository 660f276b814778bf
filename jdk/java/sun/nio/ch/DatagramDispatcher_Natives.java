package sun.nio.ch;

import java.io.FileDescriptor;
import java.io.IOException;
import jkiln.net.Sockets;
import jkiln.vm.Internal;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Reads and writes connected datagram sockets through the runtime. */
@Patch
@Internal
final class DatagramDispatcher_Natives {
    @Replace
    static int read0(FileDescriptor socket, long buffer, int count) throws IOException {
        int result = Sockets.receive(Sockets.number(socket), buffer, count, 0);
        return result == 0 ? IOStatus.EOF : (int) Sockets.datagramStatus(result);
    }

    @Replace
    static long readv0(FileDescriptor socket, long vectors, int count) throws IOException {
        long result = Sockets.receiveScattered(Sockets.number(socket), vectors, count);
        return result == 0 ? IOStatus.EOF : Sockets.datagramStatus(result);
    }

    @Replace
    static int write0(FileDescriptor socket, long buffer, int count) throws IOException {
        return (int) Sockets.datagramStatus(Sockets.send(Sockets.number(socket), buffer, count, 0, 0));
    }

    @Replace
    static long writev0(FileDescriptor socket, long vectors, int count) throws IOException {
        return Sockets.datagramStatus(Sockets.sendGathered(Sockets.number(socket), vectors, count));
    }

    @Replace
    static void dup0(FileDescriptor from, FileDescriptor to) throws IOException {
        Sockets.status(Sockets.replace(Sockets.number(from), Sockets.number(to)));
    }
}
