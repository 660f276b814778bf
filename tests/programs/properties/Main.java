import java.io.File;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Instant;
import java.util.*;
import java.util.concurrent.*;

/** What a program sees of the process and the machine that it runs on. */
public class Main {
    /** Must not be frozen when the executable is built. */
    static final class Captured {
        static final String FOLDER = System.getProperty("user.dir");
        static final String SET_BY_MAIN = System.getProperty("example.key");
        static final Locale LOCALE = Locale.getDefault();
        static final String LOWER = "TITLE".toLowerCase();
        static final int PROCESSORS = Runtime.getRuntime().availableProcessors();
    }

    public static void main(String[] arguments) throws java.io.IOException {
        // Each run has a folder of its own.
        String folder = Path.of("/proc/self/cwd").toRealPath().toString();
        String keys = "file.encoding file.separator java.class.version java.io.tmpdir java.specification.version "
                + "java.vendor java.version java.vm.specification.name native.encoding os.arch os.name os.version "
                + "path.separator stderr.encoding stdin.encoding stdout.encoding sun.jnu.encoding user.country "
                + "user.dir user.home user.language user.name no.such.key";
        for (String key : keys.split(" ")) {
            System.out.println((key + "=" + System.getProperty(key)).replace(folder, "FOLDER"));
        }
        System.out.println(new TreeSet<>(System.getProperties().stringPropertyNames()).subSet("os", "sun.j"));
        System.out.println(System.lineSeparator().equals("\n") + " " + System.getProperty("no.such.key", "fallback"));
        System.out.println(Charset.defaultCharset() + " " + System.out.charset() + " " + System.err.charset());
        System.out.println("caf\u00e9 \u20ac \ud83d\ude00 \ud83d.");
        System.out.println(Locale.getDefault() + " " + Locale.getDefault(Locale.Category.FORMAT));
        System.out.println((new File("x").getAbsolutePath() + " " + Path.of("x").toAbsolutePath()).replace(folder, "FOLDER"));

        System.out.println(Objects.equals(System.getenv("PATH"), System.getenv().get("PATH")));
        System.out.println(System.getenv("NO_SUCH_VARIABLE") + " " + System.getenv(""));

        System.out.println(System.setProperty("example.key", "set") + " " + System.getProperty("example.key"));
        Locale.setDefault(Locale.of("tr"));
        System.out.println(Captured.FOLDER.equals(folder) + " " + Captured.SET_BY_MAIN + " " + Captured.LOCALE);
        System.out.println((int) Captured.LOWER.charAt(1) + " " + Captured.PROCESSORS);
        System.setProperties(null);
        System.out.println(System.getProperty("example.key") + " " + System.getProperty("os.name"));

        System.out.println(ForkJoinPool.getCommonPoolParallelism());
        System.out.println(new Random().nextLong() != new Random().nextLong());
        System.out.println(ThreadLocalRandom.current().nextLong() != new SplittableRandom().nextLong());
        System.out.println(UUID.randomUUID().version() + " " + UUID.randomUUID().equals(UUID.randomUUID()));
        long before = System.nanoTime();
        long skew = Instant.now().toEpochMilli() - System.currentTimeMillis();
        System.out.println((Math.abs(skew) < TimeUnit.HOURS.toMillis(1)) + " " + (System.nanoTime() >= before));
    }
}
