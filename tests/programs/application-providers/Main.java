import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.charset.spi.CharsetProvider;
import java.text.DecimalFormatSymbols;
import java.text.spi.DecimalFormatSymbolsProvider;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;

/** The application extends the JDK through its service interfaces. */
public class Main {
    public static void main(String[] arguments) throws Exception {
        System.out.println(String.format(Locale.of("tlh"), "%.1f", 1.5) + " " + String.format(Locale.GERMANY, "%.1f", 1.5));
        System.out.println(Charset.forName("house-style") + " " + Charset.isSupported("no-such-charset"));
        System.out.println(Arrays.toString("\u20ac".getBytes("windows-1252")));
        System.getLogger("shop").log(System.Logger.Level.DEBUG, "opened");
        ResourceBundle bundle = ResourceBundle.getBundle("texts", Locale.of("de", "CH"));
        System.out.println(bundle.getLocale() + " " + bundle.getString("yes") + " " + bundle.getString("name"));

        System.out.println(java.util.logging.Logger.getLogger("till", "notices").getResourceBundle().getString("closing"));
        System.out.println(Main.class.getModule().getResourceAsStream("/hours.txt").read());
        System.out.println(Main.class.getClassLoader().resources("prices.txt").count());
        System.setProperty("java.protocol.handler.pkgs", "protocols");
        System.out.println(java.net.URI.create("shelf:top").toURL().getDefaultPort());
        System.setProperty("java.util.concurrent.ForkJoinPool.common.threadFactory", "Main$Workers");
        System.out.println(ForkJoinPool.commonPool().getFactory().getClass());
    }

    public static class Workers implements ForkJoinPool.ForkJoinWorkerThreadFactory {
        @Override
        public ForkJoinWorkerThread newThread(ForkJoinPool pool) {
            return null;
        }
    }

    public static class Symbols extends DecimalFormatSymbolsProvider {
        @Override
        public Locale[] getAvailableLocales() {
            return new Locale[] {Locale.of("tlh")};
        }

        @Override
        public DecimalFormatSymbols getInstance(Locale locale) {
            DecimalFormatSymbols symbols = new DecimalFormatSymbols(Locale.ROOT);
            symbols.setDecimalSeparator('!');
            return symbols;
        }
    }

    public static class Charsets extends CharsetProvider {
        @Override
        public Iterator<Charset> charsets() {
            return Collections.emptyIterator();
        }

        @Override
        public Charset charsetForName(String name) {
            return name.equals("house-style") ? StandardCharsets.UTF_16LE : null;
        }
    }

    public static class Loggers extends System.LoggerFinder {
        @Override
        public System.Logger getLogger(String name, Module module) {
            return new Printer(name);
        }
    }

    record Printer(String getName) implements System.Logger {
        @Override
        public boolean isLoggable(Level level) {
            return getName.equals("shop");
        }

        @Override
        public void log(Level level, ResourceBundle bundle, String message, Throwable thrown) {
            log(level, bundle, message);
        }

        @Override
        public void log(Level level, ResourceBundle bundle, String message, Object... parameters) {
            System.out.println(getName + " " + level + " " + message);
        }
    }
}
