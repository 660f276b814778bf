import com.sun.security.auth.module.UnixSystem;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.DatagramChannel;
import java.nio.channels.MembershipKey;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.DriverManager;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.Hashtable;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.prefs.Preferences;
import javax.naming.CompositeName;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.naming.ldap.LdapName;
import javax.naming.spi.InitialContextFactory;

/** The smaller modules of the JDK, and the corners of its input and output. */
public class Main {
    public static void main(String[] arguments) throws Exception {
        Path folder = Files.createTempDirectory("services");
        multicast();
        preferences(folder);
        files(folder);
        sql();
        naming();
        sharedArena();
        closeUnderReader();
        UnixSystem user = new UnixSystem();
        System.out.println(user.getUsername() + " " + user.getUid() + " " + Arrays.toString(user.getGroups()));
        System.out.println(System.mapLibraryName("z") + " " + System.inheritedChannel());
        System.out.println(Arrays.asList(Package.getPackages()).contains(String.class.getPackage()));
        // The preferences are written once more at exit, so their folder goes after that.
        try (var files = Files.walk(folder)) {
            files.forEach(file -> file.toFile().deleteOnExit());
        }
    }

    static void show(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Exception failure) {
            System.out.println(failure);
        }
    }

    static void multicast() throws Exception {
        InetAddress self = InetAddress.getLoopbackAddress();
        NetworkInterface loopback = NetworkInterface.getByInetAddress(self);
        System.out.println(loopback.getMTU() + " " + loopback.getHardwareAddress() + " " + loopback.isUp());
        InetAddress group = InetAddress.ofLiteral("239.255.41.7");
        try (DatagramChannel channel = DatagramChannel.open(StandardProtocolFamily.INET)) {
            channel.setOption(StandardSocketOptions.IP_MULTICAST_IF, loopback);
            channel.setOption(StandardSocketOptions.IP_MULTICAST_TTL, 0).bind(new InetSocketAddress(group, 0));
            System.out.println(channel.getOption(StandardSocketOptions.IP_MULTICAST_IF).getName());
            MembershipKey key = channel.join(group, loopback);
            channel.send(ByteBuffer.wrap(new byte[] {7, 8}), channel.getLocalAddress());
            ByteBuffer received = ByteBuffer.allocate(8);
            channel.receive(received);
            System.out.println(received.position() + " " + key.block(self).unblock(self).isValid());
            key.drop();
            System.out.println(channel.join(group, loopback, self).sourceAddress());
            channel.setOption(StandardSocketOptions.SO_RCVBUF, 1).setOption(StandardSocketOptions.IP_TOS, 0x1f);
            System.out.println(channel.getOption(StandardSocketOptions.SO_RCVBUF));
            System.out.println(channel.getOption(StandardSocketOptions.IP_TOS));
        }
    }

    static void preferences(Path folder) throws Exception {
        System.setProperty("java.util.prefs.userRoot", folder.toString());
        Preferences node = Preferences.userRoot().node("kiln/settings");
        node.put("name", "b\u00e4cker & <co>");
        node.putInt("heat", 900);
        node.flush();
        System.out.print(Files.readString(folder.resolve(".java/.userPrefs/kiln/settings/prefs.xml")));
        ByteArrayOutputStream exported = new ByteArrayOutputStream();
        node.exportSubtree(exported);
        node.removeNode();
        Preferences.importPreferences(new ByteArrayInputStream(exported.toByteArray()));
        Preferences.userRoot().sync();
        System.out.println(Preferences.userRoot().node("kiln/settings").getInt("heat", 0));
    }

    static void files(Path folder) throws Exception {
        Path archive = folder.resolve("archive.zip");
        try (FileSystem zip = FileSystems.newFileSystem(archive, Map.of("create", "true"))) {
            Files.writeString(zip.getPath("inside.txt"), "packed");
        }
        try (FileSystem zip = FileSystems.newFileSystem(archive)) {
            System.out.println(Files.readString(zip.getPath("inside.txt")));
        }
        try (AsynchronousFileChannel file = AsynchronousFileChannel.open(archive, StandardOpenOption.WRITE)) {
            System.out.println(file.lock().get().isValid() + " " + file.write(ByteBuffer.allocate(5), 3).get());
        }
        System.out.println(Files.probeContentType(Path.of("page.html")));
    }

    static void sql() {
        show(() -> DriverManager.getConnection("jdbc:absent:database"));
        show(() -> Timestamp.valueOf("2024-02-29 12:30:00.5").toLocalDateTime());
        show(() -> {
            var rows = javax.sql.rowset.RowSetProvider.newFactory().createCachedRowSet();
            return rows.getSyncProvider().getProviderID() + " " + rows.size();
        });
        show(() -> javax.sql.rowset.RowSetProvider.newFactory().createCachedRowSet().absolute(0));
    }

    public static class Names implements InitialContextFactory {
        @Override
        public Context getInitialContext(Hashtable<?, ?> environment) throws NamingException {
            return new InitialContext(true) {
                @Override
                public Object lookup(String name) {
                    return name.toUpperCase();
                }
            };
        }
    }

    static void naming() {
        show(() -> new InitialContext().lookup("absent"));
        show(() -> new InitialContext(new Hashtable<>(Map.of(Context.INITIAL_CONTEXT_FACTORY, "Main$Names"))).lookup("a"));
        show(() -> new LdapName("CN=Kiln\\, Big,O=Works").getRdn(1).getValue());
        show(() -> new CompositeName("a/'b/c'/d").size());
    }

    static void sharedArena() {
        MemorySegment segment;
        try (Arena arena = Arena.ofShared()) {
            segment = arena.allocate(8);
            segment.set(ValueLayout.JAVA_LONG, 0, 42);
            System.out.println(segment.get(ValueLayout.JAVA_LONG, 0));
            segment.setAtIndex(ValueLayout.JAVA_FLOAT.withOrder(java.nio.ByteOrder.BIG_ENDIAN), 1, -1.5f);
            System.out.println(segment.getAtIndex(ValueLayout.JAVA_SHORT, 2) + " " + segment.get(ValueLayout.JAVA_BOOLEAN, 0));
        }
        show(() -> segment.get(ValueLayout.JAVA_LONG, 0));
    }

    /** The segment is so large that closing its arena unmaps it. */
    static void closeUnderReader() throws Exception {
        Arena arena = Arena.ofShared();
        MemorySegment segment = arena.allocate(40 << 20);
        java.util.concurrent.FutureTask<Long> reader = new java.util.concurrent.FutureTask<>(() -> {
            long sum = 0;
            for (long index = 0; sum >= 0; index++) {
                sum += segment.get(ValueLayout.JAVA_BYTE, index & 0xff_ffff);
            }
            return sum;
        });
        new Thread(reader).start();
        Thread.sleep(50);
        arena.close();
        show(reader::get);
    }
}
