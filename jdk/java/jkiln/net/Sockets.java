package jkiln.net;

import java.io.FileDescriptor;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.PortUnreachableException;
import java.net.ProtocolException;
import java.net.SocketException;
import jdk.internal.access.SharedSecrets;
import jkiln.vm.Descriptors;
import jkiln.vm.Internal;
import sun.net.ConnectionResetException;
import sun.nio.ch.IOStatus;

/** The runtime's calls on sockets, which return minus {@code errno} on failure, and the exceptions for those. */
@Internal
public final class Sockets {
    // Linux's numbers.
    public static final int STREAM = 1;
    public static final int DATAGRAM = 2;
    public static final int RAW = 3;
    public static final int NON_BLOCKING = 04000;
    public static final int LEVEL_IP = 0;
    public static final int LEVEL_SOCKET = 1;
    public static final int LEVEL_TCP = 6;
    public static final int LEVEL_IPV6 = 41;
    public static final int NOT_CONNECTED = -107;
    public static final int REFUSED = -111;
    public static final int IN_PROGRESS = -115;
    private static final int INTERRUPTED = -4;
    private static final int WOULD_BLOCK = -11;
    private static final int DENIED = -13;
    private static final int PROTOCOL_ERROR = -71;
    private static final int ADDRESS_IN_USE = -98;
    private static final int ADDRESS_UNAVAILABLE = -99;
    private static final int RESET = -104;
    private static final int TIMED_OUT = -110;
    private static final int NO_ROUTE = -113;
    private static final int OPTION_ERROR = 4;

    private Sockets() {}

    public static boolean usesIpv6() {
        return Stack.USES_IPV6;
    }

    public static int number(FileDescriptor socket) {
        return SharedSecrets.getJavaIOFileDescriptorAccess().get(socket);
    }

    /** Returns a result that is no failure. */
    public static int check(int result) throws IOException {
        if (result >= 0) {
            return result;
        }
        String message = Descriptors.describe(-result);
        throw switch (result) {
            case PROTOCOL_ERROR -> new ProtocolException(message);
            case REFUSED, TIMED_OUT, NOT_CONNECTED -> new ConnectException(message);
            case NO_ROUTE -> new NoRouteToHostException(message);
            case ADDRESS_IN_USE, ADDRESS_UNAVAILABLE, DENIED -> new BindException(message);
            default -> new SocketException(message);
        };
    }

    /** A result that is no failure, or the status that tells a channel to wait or to look for an interrupt. */
    public static long status(long result) throws IOException {
        if (result == WOULD_BLOCK || result == INTERRUPTED) {
            return result == WOULD_BLOCK ? IOStatus.UNAVAILABLE : IOStatus.INTERRUPTED;
        }
        if (result < 0) {
            throw new IOException(Descriptors.describe((int) -result));
        }
        return result;
    }

    public static long streamReadStatus(long result) throws IOException {
        if (result == RESET) {
            throw new ConnectionResetException("Connection reset");
        }
        return result == 0 ? IOStatus.EOF : status(result);
    }

    /** For {@code read} and {@code write}. */
    public static long datagramStatus(long result) throws IOException {
        if (result == REFUSED) {
            throw new PortUnreachableException();
        }
        return status(result);
    }

    /** For {@code send} and {@code receive}, whose other failures are a socket's. */
    public static int addressedStatus(int result) throws IOException {
        return result == WOULD_BLOCK || result == INTERRUPTED || result == REFUSED ? (int) datagramStatus(result) : check(result);
    }

    public static int connectStatus(int result) throws IOException {
        if (result == IN_PROGRESS || result == INTERRUPTED) {
            return result == IN_PROGRESS ? IOStatus.UNAVAILABLE : IOStatus.INTERRUPTED;
        }
        return check(result) + 1;
    }

    /** One, or a status. */
    public static int acceptInto(FileDescriptor listener, FileDescriptor accepted, byte[] peer) throws IOException {
        int result = (int) status(accept(number(listener), peer));
        if (result < 0) {
            return result;
        }
        SharedSecrets.getJavaIOFileDescriptorAccess().set(accepted, result);
        return 1;
    }

    public static byte[] address(FileDescriptor socket, boolean ofPeer) throws IOException {
        byte[] address = new byte[Addresses.LARGEST];
        check(getAddress(number(socket), ofPeer, address));
        return address;
    }

    /** Throws the error that ended an attempt to connect, if there was one. */
    public static void checkConnected(int socket) throws IOException {
        check(-getInts(socket, LEVEL_SOCKET, OPTION_ERROR, 1)[0]);
    }

    public static int[] getInts(int socket, int level, int name, int count) throws IOException {
        byte[] bytes = new byte[count * Integer.BYTES];
        checkOption(getOption(socket, level, name, bytes));
        int[] values = new int[count];
        for (int index = 0; index < count; index++) {
            values[index] = Addresses.intAt(bytes, index * Integer.BYTES);
        }
        return values;
    }

    public static void setInts(int socket, int level, int name, int... values) throws IOException {
        byte[] bytes = new byte[values.length * Integer.BYTES];
        for (int index = 0; index < values.length; index++) {
            Addresses.putInt(bytes, index * Integer.BYTES, values[index]);
        }
        checkOption(setOption(socket, level, name, bytes));
    }

    static void checkOption(int result) throws SocketException {
        if (result < 0) {
            throw new SocketException(Descriptors.describe(-result));
        }
    }

    public static int open(int family, int kind) {
        return openFor(family, kind, 0);
    }

    public static native int openFor(int family, int kind, int protocol);

    public static native void close(int socket);

    public static native int bind(int socket, byte[] address);

    public static native int connect(int socket, byte[] address);

    public static native int listen(int socket, int backlog);

    public static native int shutDown(int socket, int directions);

    public static native int poll(int socket, int events, long milliseconds);

    public static native int available(int socket);

    public static native int receive(int socket, long buffer, int count, long sender);

    public static native int send(int socket, long buffer, int count, long target, int targetLength);

    public static native long receiveScattered(int socket, long vectors, int count);

    public static native long sendGathered(int socket, long vectors, int count);

    public static native int sendUrgent(int socket, byte value);

    public static native boolean discardUrgent(int socket);

    public static native int replace(int from, int to);

    public static native int setOption(int socket, int level, int name, byte[] value);

    /** {@code request} is an {@code ifreq}, which the kernel completes. */
    static native int askAboutInterface(int socket, int question, byte[] request);

    public static native int duplicate(int socket);

    public static native int getOption(int socket, int level, int name, byte[] into);

    private static native int accept(int socket, byte[] peer);

    public static native int getAddress(int socket, boolean ofPeer, byte[] into);

    private static native boolean hasIpv6();

    private static final class Stack {
        static final boolean USES_IPV6 = !Boolean.getBoolean("java.net.preferIPv4Stack") && hasIpv6();
    }
}
