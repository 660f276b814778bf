package sun.nio.ch;

import java.io.IOException;
import jkiln.net.Sockets;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Asks the runtime how an attempt to connect ended. */
@Patch
final class UnixAsynchronousSocketChannelImpl_Natives {
    @Replace
    static void checkConnect(int socket) throws IOException {
        Sockets.checkConnected(socket);
    }
}
