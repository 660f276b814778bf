import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.util.Textifier;
import org.objectweb.asm.util.TraceClassVisitor;

/** Prints, with ASM's Textifier, every class file that is named or is in a named folder or jar. */
public class Disassemble {
    public static void main(String[] args) throws IOException {
        if (args.length == 0) {
            System.err.println("usage: disassemble (CLASS_FILE | FOLDER | JAR)...");
            System.exit(2);
        }
        var out = new PrintWriter(System.out, false, StandardCharsets.UTF_8);
        for (String name : args) {
            if (Files.isDirectory(Path.of(name))) {
                printFolder(Path.of(name), out);
            } else if (name.endsWith(".jar")) {
                printJar(name, out);
            } else {
                print(Files.readAllBytes(Path.of(name)), out);
            }
        }
    }

    private static void printFolder(Path folder, PrintWriter out) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".class")).sorted().toList()) {
                print(Files.readAllBytes(file), out);
            }
        }
    }

    private static void printJar(String name, PrintWriter out) throws IOException {
        try (var jar = new ZipFile(name)) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().endsWith(".class")) {
                    try (var in = jar.getInputStream(entry)) {
                        print(in.readAllBytes(), out);
                    }
                }
            }
        }
    }

    private static void print(byte[] classFile, PrintWriter out) {
        new ClassReader(classFile).accept(new TraceClassVisitor(null, new Textifier(), out), 0);
    }
}
