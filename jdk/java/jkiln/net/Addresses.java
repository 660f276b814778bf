package jkiln.net;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Arrays;

/** Converts between the JDK's addresses and the bytes of Linux's {@code sockaddr}. */
public final class Addresses {
    public static final int UNIX = 1;
    public static final int IPV4 = 2;
    public static final int IPV6 = 10;

    // Sizes and offsets.
    public static final int LARGEST = 128;
    public static final int SIZE_4 = 16;
    public static final int SIZE_6 = 28;
    public static final int FAMILY_SIZE = 2;
    public static final int PORT = 2;
    public static final int HOST_4 = 4;
    public static final int HOST_6 = 8;
    public static final int SCOPE = 24;
    private static final int LONGEST_PATH = 106;

    private Addresses() {}

    public static byte[] encode(InetAddress address, int port, boolean asIpv6) throws SocketException {
        byte[] host = address.getAddress();
        if (!asIpv6 && address instanceof Inet6Address) {
            throw new SocketException("Protocol family unavailable");
        }
        byte[] bytes = new byte[asIpv6 ? SIZE_6 : SIZE_4];
        bytes[0] = (byte) (asIpv6 ? IPV6 : IPV4);
        bytes[PORT] = (byte) (port >> Byte.SIZE);
        bytes[PORT + 1] = (byte) port;
        System.arraycopy(host, 0, bytes, asIpv6 ? SCOPE - host.length : HOST_4, host.length);
        if (address instanceof Inet6Address scoped) {
            putInt(bytes, SCOPE, scoped.getScopeId());
        } else if (asIpv6 && !address.isAnyLocalAddress()) {
            // An IPv4 address among IPv6's comes after two bytes of ones.
            Arrays.fill(bytes, SCOPE - host.length - 2, SCOPE - host.length, (byte) -1);
        }
        return bytes;
    }

    public static InetAddress decode(String name, byte[] bytes) throws UnknownHostException {
        int scope = bytes[0] == IPV6 ? intAt(bytes, SCOPE) : 0;
        byte[] host = host(bytes);
        return scope > 0 ? Inet6Address.getByAddress(name, host, scope) : InetAddress.getByAddress(name, host);
    }

    public static byte[] host(byte[] bytes) {
        return bytes[0] == IPV6
                ? Arrays.copyOfRange(bytes, HOST_6, SCOPE)
                : Arrays.copyOfRange(bytes, HOST_4, HOST_4 + 4);
    }

    public static int port(byte[] bytes) {
        return Byte.toUnsignedInt(bytes[PORT]) << Byte.SIZE | Byte.toUnsignedInt(bytes[PORT + 1]);
    }

    public static byte[] encodePath(byte[] path) throws SocketException {
        if (path.length > LONGEST_PATH) {
            throw new SocketException("Unix domain path too long");
        }
        byte[] bytes = new byte[FAMILY_SIZE + path.length + 1];
        bytes[0] = UNIX;
        System.arraycopy(path, 0, bytes, FAMILY_SIZE, path.length);
        return bytes;
    }

    public static byte[] path(byte[] bytes) {
        int end = FAMILY_SIZE;
        while (bytes[end] != 0) {
            end++;
        }
        return Arrays.copyOfRange(bytes, FAMILY_SIZE, end);
    }

    public static int intAt(byte[] bytes, int offset) {
        return jdk.internal.util.ByteArrayLittleEndian.getInt(bytes, offset);
    }

    public static void putInt(byte[] bytes, int offset, int value) {
        jdk.internal.util.ByteArrayLittleEndian.setInt(bytes, offset, value);
    }
}
