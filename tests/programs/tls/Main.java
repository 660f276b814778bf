import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.List;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;

/** Signatures, random generators, and TLS with a server that this program starts on the loopback interface. */
public class Main {
    static final char[] PASSWORD = "password".toCharArray();

    /** Made by keytool with {@code -ext 2.5.29.15=0102}, which is no valid key usage. */
    static final String DAMAGED_CERTIFICATE = """
            -----BEGIN CERTIFICATE-----
            MIH5MIGsoAMCAQICCDKIBXZsMAr7MAUGAytlcDAMMQowCAYDVQQDEwFhMB4XDTI3
            MDEwMjA5MTkzMloXDTI3MDQwMjA5MTkzMlowDDEKMAgGA1UEAxMBYTAqMAUGAytl
            cAMhAA/VFdMkvkL+UJv6V77nb2GLp/6brTwqasbtoOe1QZ3IoywwKjAdBgNVHQ4E
            FgQUM4ihZcHz1+c1TzkXuU5L57eygiswCQYDVR0PBAIBAjAFBgMrZXADQQDbzrug
            APf/Jfts04uvKcS8wlVhOggu7AKa0mE/fiRF3ShyIgKbaZCCFDbAE4LTvfF6ZoQz
            ZXNsmiX9bqydTcwF
            -----END CERTIFICATE-----
            """;

    public static void main(String[] arguments) throws Exception {
        Object damaged = java.security.cert.CertificateFactory.getInstance("X.509")
                .generateCertificate(new java.io.ByteArrayInputStream(DAMAGED_CERTIFICATE.getBytes()));
        damaged.toString().lines().filter(line -> line.startsWith("Unparseable")).forEach(System.out::println);
        for (String[] names : new String[][] {{"RSA", "SHA256withRSA"}, {"EC", "SHA256withECDSA"}, {"Ed25519", "EdDSA"}}) {
            KeyPair pair = KeyPairGenerator.getInstance(names[0]).generateKeyPair();
            Signature signature = Signature.getInstance(names[1]);
            signature.initSign(pair.getPrivate());
            byte[] signed = signature.sign();
            X509EncodedKeySpec encoded = new X509EncodedKeySpec(pair.getPublic().getEncoded());
            signature.initVerify(KeyFactory.getInstance(names[0]).generatePublic(encoded));
            System.out.println(signature.getProvider().getName() + " " + signature.verify(signed));
        }
        for (SecureRandom random : List.of(new SecureRandom(), SecureRandom.getInstance("DRBG"), SecureRandom.getInstanceStrong())) {
            System.out.println(random.getAlgorithm() + " " + Arrays.equals(random.generateSeed(16), random.generateSeed(16)));
        }
        tls();
    }

    static void tls() throws Exception {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(Main.class.getResourceAsStream("/keys.p12"), PASSWORD);
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, PASSWORD);
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);

        HttpsServer server = HttpsServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(context));
        server.createContext("/", exchange -> exchange.sendResponseHeaders(204, -1));
        server.start();
        try {
            int port = server.getAddress().getPort();
            for (String protocol : List.of("TLSv1.2", "TLSv1.3")) {
                try (SSLSocket socket = (SSLSocket) context.getSocketFactory().createSocket("127.0.0.1", port)) {
                    socket.setEnabledProtocols(new String[] {protocol});
                    socket.startHandshake();
                    System.out.println(socket.getSession().getCipherSuite() + " " + socket.getSession().getPeerPrincipal());
                }
            }
            URL url = URI.create("https://127.0.0.1:" + port + "/").toURL();
            try {
                ((HttpsURLConnection) url.openConnection(Proxy.NO_PROXY)).getResponseCode();
            } catch (SSLHandshakeException failure) {
                System.out.println("the machine's authorities do not vouch for it");
            }
            HttpsURLConnection trusting = (HttpsURLConnection) url.openConnection(Proxy.NO_PROXY);
            trusting.setSSLSocketFactory(context.getSocketFactory());
            System.out.println(trusting.getResponseCode());
        } finally {
            server.stop(0);
        }
    }
}
