package jdk.net;

import java.io.IOException;
import jkiln.net.Sockets;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Linux's own socket options, through the runtime's general calls. */
@Patch
final class LinuxSocketOptions_Natives {
    private static final int KEEP_IDLE = 4;
    private static final int KEEP_INTERVAL = 5;
    private static final int KEEP_COUNT = 6;
    private static final int QUICK_ACK = 12;
    private static final int PEER_CREDENTIALS = 17;
    private static final int INCOMING_QUEUE = 56;
    private static final int DISCOVER_MTU = 10;
    private static final int IPV6_DISCOVER_MTU = 23;
    private static final int NEVER_FRAGMENT = 2;

    private static int tcpOption(int socket, int name) throws IOException {
        return Sockets.getInts(socket, Sockets.LEVEL_TCP, name, 1)[0];
    }

    @Replace
    static int getTcpKeepAliveProbes0(int socket) throws IOException {
        return tcpOption(socket, KEEP_COUNT);
    }

    @Replace
    static void setTcpKeepAliveProbes0(int socket, int value) throws IOException {
        Sockets.setInts(socket, Sockets.LEVEL_TCP, KEEP_COUNT, value);
    }

    @Replace
    static int getTcpKeepAliveTime0(int socket) throws IOException {
        return tcpOption(socket, KEEP_IDLE);
    }

    @Replace
    static void setTcpKeepAliveTime0(int socket, int value) throws IOException {
        Sockets.setInts(socket, Sockets.LEVEL_TCP, KEEP_IDLE, value);
    }

    @Replace
    static int getTcpKeepAliveIntvl0(int socket) throws IOException {
        return tcpOption(socket, KEEP_INTERVAL);
    }

    @Replace
    static void setTcpKeepAliveIntvl0(int socket, int value) throws IOException {
        Sockets.setInts(socket, Sockets.LEVEL_TCP, KEEP_INTERVAL, value);
    }

    @Replace
    static boolean getQuickAck0(int socket) throws IOException {
        return tcpOption(socket, QUICK_ACK) != 0;
    }

    @Replace
    static void setQuickAck0(int socket, boolean on) throws IOException {
        Sockets.setInts(socket, Sockets.LEVEL_TCP, QUICK_ACK, on ? 1 : 0);
    }

    @Replace
    static boolean getIpDontFragment0(int socket, boolean isIpv6) throws IOException {
        int level = isIpv6 ? Sockets.LEVEL_IPV6 : Sockets.LEVEL_IP;
        return Sockets.getInts(socket, level, isIpv6 ? IPV6_DISCOVER_MTU : DISCOVER_MTU, 1)[0] == NEVER_FRAGMENT;
    }

    @Replace
    static void setIpDontFragment0(int socket, boolean on, boolean isIpv6) throws IOException {
        if (isIpv6) {
            Sockets.setInts(socket, Sockets.LEVEL_IPV6, IPV6_DISCOVER_MTU, on ? NEVER_FRAGMENT : 0);
        }
        Sockets.setInts(socket, Sockets.LEVEL_IP, DISCOVER_MTU, on ? NEVER_FRAGMENT : 0);
    }

    @Replace
    static int getIncomingNapiId0(int socket) throws IOException {
        return Sockets.getInts(socket, Sockets.LEVEL_SOCKET, INCOMING_QUEUE, 1)[0];
    }

    /** The user is in the high half, and the group in the low. */
    @Replace
    static long getSoPeerCred0(int socket) throws IOException {
        int[] processUserGroup = Sockets.getInts(socket, Sockets.LEVEL_SOCKET, PEER_CREDENTIALS, 3);
        if (processUserGroup[1] == -1) {
            Sockets.check(Sockets.NOT_CONNECTED);
        }
        return (long) processUserGroup[1] << Integer.SIZE | Integer.toUnsignedLong(processUserGroup[2]);
    }
}
