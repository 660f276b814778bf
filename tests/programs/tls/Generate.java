import java.nio.file.Files;
import java.nio.file.Path;

/** Makes a new key and its certificate among the program's resources. */
public class Generate {
    public static void main(String[] arguments) throws Exception {
        Path store = Path.of(arguments[0], "keys.p12");
        Files.deleteIfExists(store);
        Process keytool = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-genkeypair", "-keyalg", "EC",
                "-alias", "server", "-dname", "CN=loopback", "-ext", "san=ip:127.0.0.1", "-storepass", "password",
                "-keystore", store.toString()).inheritIO().start();
        System.exit(keytool.waitFor());
    }
}
