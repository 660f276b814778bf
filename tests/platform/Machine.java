import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;

/** What an executable takes from the machine that runs it. */
public class Machine {
    public static void main(String[] arguments) throws Exception {
        Runtime runtime = Runtime.getRuntime();
        switch (arguments[0]) {
            case "limits" -> System.out.print(runtime.availableProcessors() + " " + (runtime.maxMemory() >> 20));
            case "opens" -> System.out.print(String.class.getDeclaredField("value").trySetAccessible());
            default -> {
                System.out.println(Files.size(FileSystems.getFileSystem(URI.create("jrt:/")).getPath(arguments[0])));
                String[] version = {System.getProperty("java.home") + "/bin/java", "--version"};
                System.out.println(new ProcessBuilder(version).start().inputReader().readLine());
            }
        }
    }
}
