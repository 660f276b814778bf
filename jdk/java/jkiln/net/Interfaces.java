package jkiln.net;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The addresses of the machine's network interfaces. */
public final class Interfaces {
    // Linux's flags of an interface.
    public static final int UP = 0x1;
    public static final int BROADCAST = 0x2;
    public static final int LOOPBACK = 0x8;
    public static final int POINT_TO_POINT = 0x10;
    public static final int RUNNING = 0x40;
    public static final int MULTICAST = 0x1000;

    // Linux's questions about an interface, and the layout of an ifreq.
    private static final int GET_FLAGS = 0x8913;
    private static final int GET_MTU = 0x8921;
    private static final int GET_HARDWARE_ADDRESS = 0x8927;
    private static final int REQUEST_SIZE = 40;
    private static final int NAME_SIZE = 16;
    private static final int HARDWARE_ADDRESS_SIZE = 6;

    /** An address of an interface. The arrays are {@code sockaddr}s, and the last may be empty. */
    public record Binding(String name, int index, int flags, byte[] address, byte[] mask, byte[] broadcast) {}

    private Interfaces() {}

    public static List<Binding> bindings() throws SocketException {
        try {
            List<Binding> bindings = new ArrayList<>();
            for (InputStream in = new ByteArrayInputStream(describeAddresses()); in.available() > 0; ) {
                String name = new String(field(in));
                byte[] numbers = field(in);
                int flags = Addresses.intAt(numbers, Integer.BYTES);
                bindings.add(new Binding(name, Addresses.intAt(numbers, 0), flags, field(in), field(in), field(in)));
            }
            return bindings;
        } catch (IOException failure) {
            throw new SocketException(failure.getMessage());
        }
    }

    public static boolean hasFlags(String name, int flags) throws SocketException {
        return (Addresses.intAt(ask(name, GET_FLAGS), NAME_SIZE) & flags) == flags;
    }

    public static int mtu(String name) throws SocketException {
        return Addresses.intAt(ask(name, GET_MTU), NAME_SIZE);
    }

    /** Null if it has none. */
    public static byte[] hardwareAddress(String name) throws SocketException {
        int start = NAME_SIZE + Addresses.FAMILY_SIZE;
        byte[] address = Arrays.copyOfRange(ask(name, GET_HARDWARE_ADDRESS), start, start + HARDWARE_ADDRESS_SIZE);
        return Arrays.equals(address, new byte[HARDWARE_ADDRESS_SIZE]) ? null : address;
    }

    private static byte[] ask(String name, int question) throws SocketException {
        byte[] request = Arrays.copyOf(name.getBytes(), REQUEST_SIZE);
        // A socket of any family will do, and this is the one that every kernel has.
        int socket = Sockets.open(Addresses.UNIX, Sockets.DATAGRAM);
        Sockets.checkOption(socket);
        int result = Sockets.askAboutInterface(socket, question, request);
        Sockets.close(socket);
        Sockets.checkOption(result);
        return request;
    }

    private static byte[] field(InputStream in) throws IOException {
        return in.readNBytes(in.read());
    }

    private static native byte[] describeAddresses() throws IOException;
}
