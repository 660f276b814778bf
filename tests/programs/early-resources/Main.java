import java.io.*;
import java.net.URL;

/** Resources that static initializers find, which may happen at build time. */
public class Main {
    static class Keeps { static final URL LOCATION = Main.class.getResource("texts/kept.txt"); }
    static class Opens { static final InputStream STREAM = Main.class.getResourceAsStream("/texts/read.txt"); }
    static class Misses { static final URL LOCATION = Main.class.getResource("texts/absent.txt"); }

    public static void main(String[] arguments) throws IOException {
        System.out.print(new String(Keeps.LOCATION.openStream().readAllBytes()));
        System.out.print(new String(Opens.STREAM.readAllBytes()));
        System.out.println(Misses.LOCATION);
    }
}
