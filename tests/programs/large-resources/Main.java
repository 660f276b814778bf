import java.io.InputStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** Resources and lists of members read the same whether or not the executable holds them deflated. */
public class Main {
    private static final int EARLY = hashOf("/data/200000.bin");

    static int hashOf(String name) {
        try (InputStream in = Main.class.getResourceAsStream(name)) {
            return Arrays.hashCode(in.readAllBytes());
        } catch (java.io.IOException failure) {
            throw new IllegalStateException(failure);
        }
    }

    public static void main(String[] arguments) throws Exception {
        System.out.println(EARLY);
        try (Stream<Path> files = Files.list(Path.of(Main.class.getResource("/data").toURI()))) {
            for (Path file : files.sorted().toList()) {
                String name = "/data/" + file.getFileName();
                URL url = Main.class.getResource(name);
                byte[] viaUrl = url.openStream().readAllBytes();
                int before = Arrays.hashCode(viaUrl);
                Arrays.fill(viaUrl, (byte) 0);
                System.out.println(name + " " + Files.size(file) + " " + url.openConnection().getContentLengthLong() + " "
                        + before + " " + hashOf(name) + " " + Arrays.hashCode(Files.readAllBytes(file)));
            }
        }
        Class<?> type = arguments.length == 0 ? java.util.BitSet.class : java.util.Optional.class;
        Arrays.stream(type.getMethods()).map(Method::toGenericString).sorted().forEach(System.out::println);
    }
}
