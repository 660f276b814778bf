package jkiln.net;

import java.io.IOException;
import java.lang.ref.Reference;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import jkiln.vm.Platform;
import sun.nio.ch.DirectBuffer;

/** {@code InetAddress.isReachable}: an ICMP echo if the process may send one, or else a connection to the echo port. */
public final class Reachability {
    // Linux's numbers.
    private static final int ICMP = 1;
    private static final int ICMP_6 = 58;
    private static final int TIME_TO_LIVE = 2;
    private static final int UNICAST_HOPS = 16;
    private static final int ERROR = 4;
    private static final int READABLE = 1;
    private static final int WRITABLE = 4;

    private static final int ECHO_PORT = 7;
    private static final byte REQUEST_4 = 8;
    private static final byte REPLY_4 = 0;
    private static final byte REQUEST_6 = (byte) 128;
    private static final byte REPLY_6 = (byte) 129;
    private static final int PACKET_SIZE = 16;
    private static final int LARGEST_REPLY = 1500;
    private static final int MILLISECONDS_PER_ECHO = 1000;

    private Reachability() {}

    /** {@code local} may be null, and {@code hops} zero. */
    public static boolean test(InetAddress target, InetAddress local, int hops, int milliseconds) throws IOException {
        boolean isIpv6 = target instanceof Inet6Address;
        int family = isIpv6 ? Addresses.IPV6 : Addresses.IPV4;
        int raw = Sockets.openFor(family, Sockets.RAW | Sockets.NON_BLOCKING, isIpv6 ? ICMP_6 : ICMP);
        int socket = raw >= 0 ? raw : Sockets.check(Sockets.open(family, Sockets.STREAM | Sockets.NON_BLOCKING));
        try {
            if (hops > 0) {
                int level = isIpv6 ? Sockets.LEVEL_IPV6 : Sockets.LEVEL_IP;
                Sockets.setInts(socket, level, isIpv6 ? UNICAST_HOPS : TIME_TO_LIVE, hops);
            }
            if (local != null) {
                Sockets.check(Sockets.bind(socket, Addresses.encode(local, 0, isIpv6)));
            }
            long deadline = now() + milliseconds;
            int result = Sockets.connect(socket, Addresses.encode(target, raw >= 0 ? 0 : ECHO_PORT, isIpv6));
            return raw >= 0 ? result == 0 && echoes(socket, isIpv6, deadline) : answers(socket, result, deadline);
        } finally {
            Sockets.close(socket);
        }
    }

    /** A refusal is an answer too. */
    private static boolean answers(int socket, int result, long deadline) throws IOException {
        if (result == Sockets.IN_PROGRESS && awaits(socket, WRITABLE, deadline)) {
            result = -Sockets.getInts(socket, Sockets.LEVEL_SOCKET, ERROR, 1)[0];
        }
        return result == 0 || result == Sockets.REFUSED;
    }

    private static boolean echoes(int socket, boolean isIpv6, long deadline) throws IOException {
        long token = Platform.randomBits();
        ByteBuffer buffer = ByteBuffer.allocateDirect(PACKET_SIZE + LARGEST_REPLY);
        long address = ((DirectBuffer) buffer).address();
        buffer.put(0, isIpv6 ? REQUEST_6 : REQUEST_4).putLong(Long.BYTES, token);
        // The kernel puts its own in the place of this for IPv6.
        buffer.putChar(Character.BYTES, checksum(buffer));
        try {
            do {
                Sockets.send(socket, address, PACKET_SIZE, 0, 0);
                long nextEcho = Math.min(deadline, now() + MILLISECONDS_PER_ECHO);
                while (awaits(socket, READABLE, nextEcho)) {
                    int size = Sockets.receive(socket, address + PACKET_SIZE, LARGEST_REPLY, 0);
                    // IPv4's header comes first, so the reply is counted from the end.
                    if (size >= PACKET_SIZE
                            && buffer.get(size) == (isIpv6 ? REPLY_6 : REPLY_4)
                            && buffer.getLong(size + Long.BYTES) == token) {
                        return true;
                    }
                    if (now() >= nextEcho) {
                        break;
                    }
                }
            } while (now() < deadline);
            return false;
        } finally {
            Reference.reachabilityFence(buffer);
        }
    }

    private static char checksum(ByteBuffer packet) {
        int sum = 0;
        for (int offset = 0; offset < PACKET_SIZE; offset += Character.BYTES) {
            sum += packet.getChar(offset);
            sum = (sum & 0xffff) + (sum >>> Character.SIZE);
        }
        return (char) ~sum;
    }

    private static boolean awaits(int socket, int event, long deadline) throws IOException {
        do {
            if (Sockets.check(Sockets.poll(socket, event, Math.max(deadline - now(), 0))) != 0) {
                return true;
            }
        } while (now() < deadline);
        return false;
    }

    private static long now() {
        return System.nanoTime() / 1_000_000;
    }
}
