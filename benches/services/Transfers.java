import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.StandardOpenOption;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;

/** Moves bytes through files, loopback sockets and TLS. Prints the milliseconds for each GiB, at best. */
public final class Transfers {
    private static final int CHUNK = 16 << 10;
    private static final int CHUNKS = 8 << 10;
    private static final int ROUNDS = 6;
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    /** The arguments are a name, a key store, and its password. The file that it writes lies beside the store. */
    public static void main(String[] arguments) throws Exception {
        File store = new File(arguments[1]);
        File file = new File(store.getParentFile(), "transferred");
        long best = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            long moved = switch (arguments[0]) {
                case "file-streams" -> write(new FileOutputStream(file)) & read(new FileInputStream(file));
                case "file-channels" -> throughChannel(file);
                case "socket-streams" -> throughSockets(new ServerSocket(0, 1, LOOPBACK), new Socket());
                case "socket-channels" -> throughSocketChannels();
                case "SHA-256" -> digest(MessageDigest.getInstance("SHA-256"));
                case "SHA-512" -> digest(MessageDigest.getInstance("SHA-512"));
                case "CRC32" -> check(new CRC32());
                case "CRC32C" -> check(new CRC32C());
                case "Adler32" -> check(new Adler32());
                default -> throughTls(arguments[0], store, arguments[2].toCharArray());
            };
            best = Math.min(best, System.nanoTime() - start);
            if (moved != (long) CHUNK * CHUNKS) {
                throw new IllegalStateException("moved " + moved + " bytes");
            }
            file.delete();
        }
        System.out.println(best / 1e6 * (1L << 30) / CHUNK / CHUNKS);
    }

    private static long write(OutputStream out) throws Exception {
        byte[] chunk = new byte[CHUNK];
        try (out) {
            for (int index = 0; index < CHUNKS; index++) {
                out.write(chunk);
            }
        }
        return (long) CHUNK * CHUNKS;
    }

    private static long read(InputStream in) throws Exception {
        byte[] chunk = new byte[CHUNK];
        long total = 0;
        try (in) {
            for (int count; (count = in.read(chunk)) >= 0; ) {
                total += count;
            }
        }
        return total;
    }

    private static long write(java.nio.channels.ByteChannel channel) throws Exception {
        ByteBuffer chunk = ByteBuffer.allocateDirect(CHUNK);
        long total = 0;
        try (channel) {
            for (int index = 0; index < CHUNKS; index++) {
                total += channel.write(chunk.clear());
            }
        }
        return total;
    }

    private static long read(java.nio.channels.ByteChannel channel) throws Exception {
        ByteBuffer chunk = ByteBuffer.allocateDirect(CHUNK);
        long total = 0;
        try (channel) {
            for (int count; (count = channel.read(chunk.clear())) >= 0; ) {
                total += count;
            }
        }
        return total;
    }

    private static long throughChannel(File file) throws Exception {
        write(FileChannel.open(file.toPath(), StandardOpenOption.CREATE, StandardOpenOption.WRITE));
        return read(FileChannel.open(file.toPath()));
    }

    private static long meanwhile(Callable<Long> receiver, Callable<Long> sender) throws Exception {
        FutureTask<Long> received = new FutureTask<>(receiver);
        new Thread(received).start();
        sender.call();
        return received.get();
    }

    private static long throughSockets(ServerSocket server, Socket client) throws Exception {
        try (server; client) {
            client.connect(server.getLocalSocketAddress());
            try (Socket accepted = server.accept()) {
                // The sender stays open until all is read, as it would reset a connection with unread TLS records.
                return meanwhile(() -> read(accepted.getInputStream()), () -> write(new OutputStream() {
                    private final OutputStream out = client.getOutputStream();

                    @Override
                    public void write(int value) throws java.io.IOException {
                        out.write(value);
                    }

                    @Override
                    public void write(byte[] bytes) throws java.io.IOException {
                        out.write(bytes);
                    }

                    @Override
                    public void close() throws java.io.IOException {
                        client.shutdownOutput();
                    }
                }));
            }
        }
    }

    private static long throughSocketChannels() throws Exception {
        try (ServerSocketChannel server = ServerSocketChannel.open().bind(new InetSocketAddress(LOOPBACK, 0))) {
            return meanwhile(() -> read(server.accept()), () -> write(SocketChannel.open(server.getLocalAddress())));
        }
    }

    private static long throughTls(String suite, File file, char[] password) throws Exception {
        KeyStore store = KeyStore.getInstance(file, password);
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, password);
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        SSLSocket client = (SSLSocket) context.getSocketFactory().createSocket();
        client.setEnabledCipherSuites(new String[] {suite});
        return throughSockets(context.getServerSocketFactory().createServerSocket(0, 1, LOOPBACK), client);
    }

    private static long digest(MessageDigest digest) throws Exception {
        return write(new java.security.DigestOutputStream(OutputStream.nullOutputStream(), digest));
    }

    private static long check(Checksum checksum) throws Exception {
        return write(new java.util.zip.CheckedOutputStream(OutputStream.nullOutputStream(), checksum));
    }
}
