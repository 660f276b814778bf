package sun.nio.ch;

import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.ByteBuffer;
import jkiln.net.Addresses;
import jkiln.net.Sockets;
import jkiln.vm.Internal;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Multicast groups. IPv4's addresses come as numbers, and IPv6's as bytes. */
@Patch
@Internal
final class Net_Multicast {
    // Linux's numbers of options.
    private static final int JOIN = 42;
    private static final int BLOCK = 43;
    private static final int UNBLOCK = 44;
    private static final int LEAVE = 45;
    private static final int JOIN_SOURCE = 46;
    private static final int LEAVE_SOURCE = 47;
    private static final int INTERFACE_4 = 32;
    private static final int INTERFACE_6 = 17;
    private static final int JOIN_4 = 35;
    private static final int LEAVE_4 = 36;
    private static final int UNBLOCK_4 = 37;
    private static final int BLOCK_4 = 38;
    private static final int JOIN_SOURCE_4 = 39;
    private static final int LEAVE_SOURCE_4 = 40;

    private static final int NO_SUCH_OPTION = -92;
    private static final int NOT_SUPPORTED = -95;

    @Replace
    static int joinOrDrop4(boolean join, FileDescriptor socket, int group, int via, int source) throws IOException {
        int name = source == 0 ? (join ? JOIN_4 : LEAVE_4) : (join ? JOIN_SOURCE_4 : LEAVE_SOURCE_4);
        return changeMembership(socket, Sockets.LEVEL_IP, name, request4(group, via, source), join);
    }

    @Replace
    static int blockOrUnblock4(boolean block, FileDescriptor socket, int group, int via, int source)
            throws IOException {
        int name = block ? BLOCK_4 : UNBLOCK_4;
        return changeMembership(socket, Sockets.LEVEL_IP, name, request4(group, via, source), block);
    }

    @Replace
    static int joinOrDrop6(boolean join, FileDescriptor socket, byte[] group, int index, byte[] source)
            throws IOException {
        int name = source == null ? (join ? JOIN : LEAVE) : (join ? JOIN_SOURCE : LEAVE_SOURCE);
        return changeMembership(socket, Sockets.LEVEL_IPV6, name, request6(group, index, source), join);
    }

    @Replace
    static int blockOrUnblock6(boolean block, FileDescriptor socket, byte[] group, int index, byte[] source)
            throws IOException {
        int name = block ? BLOCK : UNBLOCK;
        return changeMembership(socket, Sockets.LEVEL_IPV6, name, request6(group, index, source), block);
    }

    @Replace
    static void setInterface4(FileDescriptor socket, int address) throws IOException {
        byte[] value = ByteBuffer.allocate(Integer.BYTES).putInt(address).array();
        Sockets.check(Sockets.setOption(Sockets.number(socket), Sockets.LEVEL_IP, INTERFACE_4, value));
    }

    @Replace
    static int getInterface4(FileDescriptor socket) throws IOException {
        return Integer.reverseBytes(Sockets.getInts(Sockets.number(socket), Sockets.LEVEL_IP, INTERFACE_4, 1)[0]);
    }

    @Replace
    static void setInterface6(FileDescriptor socket, int index) throws IOException {
        Sockets.setInts(Sockets.number(socket), Sockets.LEVEL_IPV6, INTERFACE_6, index);
    }

    @Replace
    static int getInterface6(FileDescriptor socket) throws IOException {
        return Sockets.getInts(Sockets.number(socket), Sockets.LEVEL_IPV6, INTERFACE_6, 1)[0];
    }

    /** An {@code ip_mreq_source}, which without its source is also a valid {@code ip_mreqn}. */
    private static byte[] request4(int group, int via, int source) {
        return ByteBuffer.allocate(3 * Integer.BYTES).putInt(group).putInt(via).putInt(source).array();
    }

    /** A {@code group_req} or a {@code group_source_req}. */
    private static byte[] request6(byte[] group, int index, byte[] source) {
        byte[][] hosts = source == null ? new byte[][] {group} : new byte[][] {group, source};
        byte[] request = new byte[Long.BYTES + hosts.length * Addresses.LARGEST];
        Addresses.putInt(request, 0, index);
        for (int number = 0; number < hosts.length; number++) {
            int start = Long.BYTES + number * Addresses.LARGEST;
            request[start] = Addresses.IPV6;
            System.arraycopy(hosts[number], 0, request, start + Addresses.HOST_6, hosts[number].length);
        }
        return request;
    }

    private static int changeMembership(FileDescriptor socket, int level, int name, byte[] request, boolean isAdding)
            throws IOException {
        int result = Sockets.setOption(Sockets.number(socket), level, name, request);
        boolean isUnsupported = result == NO_SUCH_OPTION || result == NOT_SUPPORTED;
        return isAdding && isUnsupported ? IOStatus.UNAVAILABLE : Sockets.check(result);
    }
}
