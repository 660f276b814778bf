import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CountDownLatch;

/** Listens at a host's name, prints its port, and answers one request. */
public class Server {
    public static void main(String[] args) throws Exception {
        InetAddress address = InetAddress.getByName(args[0]);
        HttpServer server = HttpServer.create(new InetSocketAddress(address, 0), 0);
        CountDownLatch answered = new CountDownLatch(1);
        server.createContext("/", exchange -> {
            byte[] body = (System.getProperty("user.name") + " at " + address).getBytes();
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
            answered.countDown();
        });
        server.start();
        System.out.println(server.getAddress().getPort());
        answered.await(1, java.util.concurrent.TimeUnit.MINUTES);
        server.stop(0);
    }
}
