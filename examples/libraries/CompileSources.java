import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles with javac, and prints each class file's digest. Takes a JDK, a source folder and a package's path in it. */
public class CompileSources {
    public static void main(String[] arguments) throws Exception {
        Path classes = Files.createTempDirectory("classes");
        List<String> words = new ArrayList<>(List.of("--system", arguments[0], "-sourcepath", arguments[1]));
        words.addAll(List.of("-g", "-Xlint:all", "-cp", classes.toString(), "-d", classes.toString()));
        for (Path file : filesIn(Path.of(arguments[1], arguments[2]))) {
            if (file.toString().endsWith(".java")) {
                words.add(file.toString());
            }
        }
        int status = ToolProvider.getSystemJavaCompiler().run(null, System.out, System.out, words.toArray(String[]::new));
        for (Path file : filesIn(classes).reversed()) {
            if (Files.isRegularFile(file)) {
                byte[] digest = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file));
                System.out.println(HexFormat.of().formatHex(digest) + " " + classes.relativize(file));
            }
            Files.delete(file);
        }
        if (status != 0) {
            System.exit(status);
        }
    }

    private static List<Path> filesIn(Path folder) throws Exception {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.sorted().toList();
        }
    }
}
