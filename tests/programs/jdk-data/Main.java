import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.IDN;
import java.net.URLConnection;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Bidi;
import java.text.BreakIterator;
import java.text.Normalizer;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.random.RandomGeneratorFactory;
import java.util.stream.IntStream;

/** Uses the JDK's own resources, its logging configuration, and the providers in its modules. */
public class Main {
    public static void main(String[] arguments) throws Exception {
        unicode();
        logging();
        providers();
    }

    static void unicode() {
        for (Normalizer.Form form : Normalizer.Form.values()) {
            System.out.println(form + " " + Normalizer.normalize("\u00e9\ufb01", form).codePoints().boxed().toList());
        }
        System.out.println(Character.getName(0x20ac) + " " + Character.codePointOf("SNOWMAN"));
        System.out.println(new Bidi("abc \u05d0\u05d1", Bidi.DIRECTION_DEFAULT_LEFT_TO_RIGHT).getRunCount());
        System.out.println(IDN.toASCII("b\u00fccher.example"));
        for (Locale locale : List.of(Locale.US, Locale.of("th"))) {
            BreakIterator words = BreakIterator.getWordInstance(locale);
            words.setText("It's 3.5 m. \u0e01\u0e32\u0e23\u0e17\u0e14\u0e25\u0e2d\u0e07");
            System.out.println(IntStream.generate(words::next).takeWhile(end -> end >= 0).boxed().toList());
        }
        System.out.println(Currency.getInstance(Locale.JAPAN) + " " + URLConnection.guessContentTypeFromName("a.png"));
    }

    static void logging() throws IOException {
        System.setProperty("java.util.logging.SimpleFormatter.format", "%4$s %3$s %2$s: %5$s%n");
        Logger root = Logger.getLogger("");
        System.out.println(root.getLevel() + " " + root.getHandlers()[0].getClass());
        StreamHandler handler = new StreamHandler(System.out, new SimpleFormatter());
        root.addHandler(handler);
        Logger.getLogger("shop").log(Level.WARNING, "{0} items", 12);
        Logger.getLogger("shop").fine("hidden");
        System.getLogger("system").log(System.Logger.Level.INFO, "through {0}", "System.Logger");
        handler.flush();
        String configuration = "handlers=java.util.logging.FileHandler\njava.util.logging.FileHandler.pattern=log.xml";
        root.removeHandler(handler);
        LogManager.getLogManager().readConfiguration(new ByteArrayInputStream(configuration.getBytes()));
        root.log(new LogRecord(Level.SEVERE, "to a file"));
        LogManager.getLogManager().reset();
        Files.readAllLines(Path.of("log.xml")).stream().filter(line -> line.contains("message")).forEach(System.out::println);
        Files.delete(Path.of("log.xml"));
    }

    static void providers() throws IOException {
        System.out.println(RandomGeneratorFactory.of("Xoshiro256PlusPlus").create(7).nextLong());
        Path archive = Path.of("archive.zip");
        try (java.nio.file.FileSystem zip = FileSystems.newFileSystem(archive, Map.of("create", "true"))) {
            Files.writeString(zip.getPath("note.txt"), "zipped");
        }
        try (java.nio.file.FileSystem zip = FileSystems.newFileSystem(archive)) {
            System.out.println(Files.readString(zip.getPath("note.txt")));
        }
        Files.delete(archive);
    }
}
