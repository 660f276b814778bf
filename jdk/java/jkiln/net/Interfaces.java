package jkiln.net;

import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketException;
import java.util.ArrayList;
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
        for (Binding binding : bindings()) {
            if (binding.name().equals(name)) {
                return (binding.flags() & flags) == flags;
            }
        }
        throw new SocketException("No such device");
    }

    /** What the kernel's file of that name says about an interface. */
    public static String attribute(String name, String attribute) throws SocketException {
        try (InputStream in = new FileInputStream("/sys/class/net/" + name + "/" + attribute)) {
            return new String(in.readAllBytes()).trim();
        } catch (IOException failure) {
            throw new SocketException(failure.getMessage());
        }
    }

    private static byte[] field(InputStream in) throws IOException {
        return in.readNBytes(in.read());
    }

    private static native byte[] describeAddresses() throws IOException;
}
