import java.io.File;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ResourceHandler;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.VirtualThreads;
import org.eclipse.jetty.util.resource.ResourceFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/**
 * Serves a folder and an echo with Jetty, over HTTP and TLS on loopback.
 *
 * <p>Usage: {@code Serve platform|virtual KEY_STORE PASSWORD FOLDER [PATH...]}. With paths, it fetches them from itself
 * and stops. Without, it prints its two ports and serves until its standard input ends.
 */
public final class Serve {
    private static final int IDLE_MILLIS = 300_000;
    private static final int CONCURRENT_REQUESTS = 50;

    public static void main(String[] arguments) throws Exception {
        QueuedThreadPool threads = new QueuedThreadPool();
        if (arguments[0].equals("virtual")) {
            threads.setVirtualThreadsExecutor(VirtualThreads.getDefaultVirtualThreadsExecutor());
        }
        KeyStore keys = KeyStore.getInstance(new File(arguments[1]), arguments[2].toCharArray());
        SslContextFactory.Server tls = new SslContextFactory.Server();
        tls.setKeyStore(keys);
        tls.setKeyStorePassword(arguments[2]);
        tls.setTrustStore(keys);

        Server server = new Server(threads);
        ServerConnector plain = new ServerConnector(server);
        ServerConnector secure = new ServerConnector(server, tls);
        for (ServerConnector connector : List.of(plain, secure)) {
            connector.setHost("127.0.0.1");
            connector.setIdleTimeout(IDLE_MILLIS);
        }
        server.setConnectors(new Connector[] {plain, secure});
        ResourceHandler files = new ResourceHandler();
        files.setBaseResource(ResourceFactory.of(server).newResource(Path.of(arguments[3]).toRealPath()));
        server.setHandler(new Handler.Sequence(new Echo(), files));
        server.start();
        try {
            List<String> paths = Arrays.asList(arguments).subList(4, arguments.length);
            if (paths.isEmpty()) {
                System.out.println(plain.getLocalPort() + " " + secure.getLocalPort());
                System.in.readAllBytes();
                return;
            }
            try (HttpClient client = HttpClient.newBuilder().sslContext(tls.getSslContext()).build()) {
                fetch(client, "http://127.0.0.1:" + plain.getLocalPort(), paths);
                fetch(client, "https://127.0.0.1:" + secure.getLocalPort(), paths);
            }
        } finally {
            server.stop();
        }
    }

    /** Blocks, as a handler that calls a database would. */
    private static final class Echo extends Handler.Abstract {
        @Override
        public boolean handle(Request request, Response response, Callback callback) throws Exception {
            if (!request.getHttpURI().getPath().equals("/echo")) {
                return false;
            }
            byte[] body = BufferUtil.toArray(Content.Source.asByteBuffer(request));
            Thread.sleep(1);
            response.getHeaders().put("Served-By", Thread.currentThread().isVirtual() ? "virtual" : "platform");
            response.write(true, ByteBuffer.wrap(body), callback);
            return true;
        }
    }

    private static void fetch(HttpClient client, String origin, List<String> paths) throws Exception {
        for (String path : paths) {
            HttpRequest request = HttpRequest.newBuilder(URI.create(origin + path)).build();
            HttpResponse<byte[]> response = client.send(request, HttpResponse.BodyHandlers.ofByteArray());
            // An error page has the port in it.
            String body = response.statusCode() == 200 ? response.body().length + " " + Arrays.hashCode(response.body()) : "";
            System.out.println(request.uri().getScheme() + " " + path + " " + response.statusCode() + " "
                    + response.headers().allValues("Content-Type") + response.headers().allValues("Server") + " " + body);
        }
        List<CompletableFuture<HttpResponse<String>>> echoes = new ArrayList<>();
        for (int index = 0; index < CONCURRENT_REQUESTS; index++) {
            HttpRequest.BodyPublisher body = HttpRequest.BodyPublishers.ofString(("line " + index + "\n").repeat(200 * index));
            HttpRequest request = HttpRequest.newBuilder(URI.create(origin + "/echo")).POST(body).build();
            echoes.add(client.sendAsync(request, HttpResponse.BodyHandlers.ofString()));
        }
        for (CompletableFuture<HttpResponse<String>> echo : echoes) {
            HttpResponse<String> response = echo.get();
            System.out.println(response.headers().allValues("Served-By") + " " + response.body().hashCode());
        }
    }
}
