import com.sun.net.httpserver.HttpServer;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousServerSocketChannel;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import jdk.net.ExtendedSocketOptions;

/** Pipes, watches and every kind of socket, between endpoints that this program opens on the loopback interface. */
public class Main {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(LOOPBACK, 0);

    interface Step {
        Object run() throws Exception;
    }

    public static void main(String[] arguments) throws Exception {
        NetworkInterface loopback = NetworkInterface.getByInetAddress(LOOPBACK);
        System.out.println(loopback + " " + loopback.isLoopback() + " " + loopback.getInterfaceAddresses());
        System.out.println(InetAddress.getByName("localhost"));
        streams();
        datagrams();
        selectors();
        unixDomain();
        pipesAndWatches();
        asynchronous();
        http();
    }

    static void show(Step step) {
        try {
            System.out.println(step.run());
        } catch (Exception failure) {
            System.out.println(failure);
        }
    }

    static void streams() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 5, LOOPBACK)) {
            show(() -> new ServerSocket(server.getLocalPort(), 5, LOOPBACK));
            server.setSoTimeout(1);
            show(server::accept);
            server.setSoTimeout(0);
            try (Socket client = new Socket(LOOPBACK, server.getLocalPort()); Socket peer = server.accept()) {
                client.setTcpNoDelay(true);
                client.setSendBufferSize(16384);
                client.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, 77);
                System.out.println(client.getTcpNoDelay() + " " + client.getSendBufferSize() + " " + client.getSoLinger()
                        + " " + client.getOption(ExtendedSocketOptions.TCP_KEEPIDLE) + " " + peer.getInetAddress()
                        + " " + (peer.getPort() == client.getLocalPort()));
                FutureTask<byte[]> reading = new FutureTask<>(() -> peer.getInputStream().readNBytes(3_000_000));
                new Thread(reading).start();
                client.getOutputStream().write(new byte[3_000_000]);
                System.out.println(reading.get().length);
                peer.setSoLinger(true, 0);
                peer.close();
                show(client.getInputStream()::read);
            }
            FutureTask<Socket> waiting = new FutureTask<>(server::accept);
            new Thread(waiting).start();
            Thread.sleep(20);
            server.close();
            try {
                waiting.get();
            } catch (ExecutionException failure) {
                System.out.println(failure.getCause().getClass());
            }
        }
        // The port is this program's, but nothing listens on it.
        try (Socket holder = new Socket()) {
            holder.bind(ANY_PORT);
            show(() -> new Socket(LOOPBACK, holder.getLocalPort()));
        }
    }

    static void datagrams() throws Exception {
        try (DatagramSocket sender = new DatagramSocket(ANY_PORT); DatagramSocket receiver = new DatagramSocket(ANY_PORT)) {
            sender.send(new DatagramPacket("ping".getBytes(), 4, receiver.getLocalSocketAddress()));
            DatagramPacket packet = new DatagramPacket(new byte[3], 3);
            receiver.receive(packet);
            System.out.println(new String(packet.getData()) + " " + (packet.getPort() == sender.getLocalPort()));
            sender.connect(receiver.getLocalSocketAddress());
            sender.send(new DatagramPacket("pong".getBytes(), 4));
            sender.disconnect();
            receiver.receive(packet);
            System.out.println(new String(packet.getData()));
        }
    }

    static void selectors() throws Exception {
        try (Selector selector = Selector.open(); ServerSocketChannel server = ServerSocketChannel.open().bind(ANY_PORT);
                SocketChannel client = SocketChannel.open()) {
            System.out.println(selector.wakeup().select());
            server.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
            client.configureBlocking(false);
            client.connect(server.getLocalAddress());
            System.out.println(selector.select() + " " + client.finishConnect());
            try (SocketChannel peer = server.accept()) {
                System.out.println(client.read(ByteBuffer.allocate(1)));
                client.write(new ByteBuffer[] {ByteBuffer.wrap(new byte[2]), ByteBuffer.wrap(new byte[3])});
                client.shutdownOutput();
                ByteBuffer[] parts = {ByteBuffer.allocate(4), ByteBuffer.allocate(4)};
                System.out.println(peer.read(parts) + " " + peer.read(parts));
            }
        }
    }

    static void unixDomain() throws Exception {
        UnixDomainSocketAddress address = UnixDomainSocketAddress.of("socket-" + ProcessHandle.current().pid());
        try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address);
                SocketChannel client = SocketChannel.open(address); SocketChannel peer = server.accept()) {
            client.write(ByteBuffer.wrap(new byte[7]));
            System.out.println(peer.read(ByteBuffer.allocate(9)) + " " + peer.getLocalAddress().equals(address));
        } finally {
            Files.delete(address.getPath());
        }
    }

    static void pipesAndWatches() throws Exception {
        Pipe pipe = Pipe.open();
        System.out.println(pipe.sink().write(ByteBuffer.allocate(3)) + " " + pipe.source().read(ByteBuffer.allocate(5)));
        Path folder = Files.createTempDirectory(Path.of(""), "watched");
        try (WatchService watcher = folder.getFileSystem().newWatchService()) {
            folder.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            Files.delete(Files.createFile(folder.resolve("new")));
            System.out.println(watcher.take().pollEvents().getFirst().context());
        }
        Files.delete(folder);
    }

    static void asynchronous() throws Exception {
        try (AsynchronousServerSocketChannel server = AsynchronousServerSocketChannel.open().bind(ANY_PORT);
                AsynchronousSocketChannel client = AsynchronousSocketChannel.open()) {
            Future<AsynchronousSocketChannel> peer = server.accept();
            client.connect(server.getLocalAddress()).get();
            Future<Integer> read = peer.get().read(ByteBuffer.allocate(9));
            System.out.println(client.write(ByteBuffer.wrap(new byte[6])).get() + " " + read.get());
        }
    }

    static void http() throws Exception {
        HttpServer server = HttpServer.create(ANY_PORT, 0);
        server.createContext("/", exchange -> {
            byte[] body = exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(201, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        try (HttpClient client = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build()) {
            URI uri = new URI("http", null, LOOPBACK.getHostAddress(), server.getAddress().getPort(), "/", null, null);
            HttpRequest request = HttpRequest.newBuilder(uri).POST(HttpRequest.BodyPublishers.ofString("echo")).build();
            HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
            System.out.println(response.statusCode() + " " + response.body());
        } finally {
            server.stop(0);
        }
    }
}
