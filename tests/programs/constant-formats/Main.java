import java.util.Arrays;
import java.util.Formattable;
import java.util.Formatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** The calls that the builder replaces when their format or pattern is a constant, and their near misses. */
public class Main {
    record Tagged(String tag) implements Formattable {
        @Override
        public void formatTo(Formatter out, int flags, int width, int precision) {
            out.format("<" + tag + " %d %d %d>", flags, width, precision);
        }
    }

    record Nameless() {
        @Override
        public String toString() {
            return null;
        }
    }

    /** Keys that all collide. A tree of them is ordered, and so iterated from another root, only if they compare. */
    record Ordered(int n) implements Comparable<Ordered> {
        static int comparisons;

        @Override
        public int hashCode() {
            return 1;
        }

        @Override
        public int compareTo(Ordered other) {
            comparisons++;
            return n - other.n;
        }
    }

    record Bounded<T extends Comparable<Bounded<T>>>(int n) implements Comparable<Object> {
        @Override
        public int hashCode() {
            return 1;
        }

        @Override
        public int compareTo(Object other) {
            throw new AssertionError();
        }
    }

    public static void main(String[] arguments) {
        for (Locale locale : new Locale[] {null, Locale.US, Locale.of("ar", "EG"), Locale.of("tr")}) {
            for (long n : new long[] {0, 7, -7, 255, -128, 123456, Integer.MIN_VALUE, Long.MIN_VALUE}) {
                show(() -> String.format(locale, "%d|%5d|%-5d|%05d|%d", n, (int) n, (short) n, n, (byte) n));
                show(() -> String.format(locale, "%x|%X|%-6x|%06X|%3x%%", n, (int) n, (short) n, (byte) n, (int) n));
            }
        }
        Integer none = null;
        show(() -> String.format("%d|%06d|%-6x|%06X|%5s|%c", none, none, none, none, none, (Character) null));
        show(() -> "%s%n%3c|%-3c|%-9s|%9s".formatted(List.of(1), 'a', '\u20ac', new Tagged("l"), new Tagged("r")));
        show(() -> String.format("%s %s", new Tagged("t"), new Nameless(), "extra"));
        show(() -> String.format("%4s", new Nameless()));
        show(() -> String.format("plain"));
        show(() -> String.format("%s %s", "missing"));
        show(() -> String.format("%s", (Object[]) null));
        show(() -> String.format("%d", "text"));
        show(() -> String.format("%c %2$s %S", 0x41, "b"));
        show(() -> String.format("%05s", "a"));
        show(() -> String.format("%-d", 1));
        show(() -> String.format("%-05d", 1));
        show(() -> String.format("%005d", 1));
        show(() -> String.format("%3n"));
        show(() -> String.format("100%"));
        show(() -> {
            Object[] changed = {1};
            Arrays.fill(changed, 2.5);
            return String.format("%d", changed);
        });

        for (String text : List.of("", "a", ",a,,b.c,,", "a.b|c]d", "aaa$")) {
            show(() -> Arrays.deepToString(new String[][] {
                text.split(","), text.split(",", -1), text.split(",", 2), text.split("\\."), text.split("."),
                text.split("|"), text.split("]"), text.split("\\w"), text.split(""), text.splitWithDelimiters(",", 0),
            }));
            show(() -> String.join(" ", text.replaceAll("aa", "b"), text.replaceAll("\\.", ""),
                    text.replaceAll("a", "$0$0"), text.replaceAll("", "-"), text.replaceAll("\\$", "\\$!")));
        }

        show(() -> "a1".matches("\\N{LATIN SMALL LETTER A}\\p{IsDigit}") + " " + "e\u0301".matches("(?c)[\u00e9]"));
        show(() -> "I\u0323\u0301I\u0323".toLowerCase(Locale.of("lt")) + "I\u0323\u0307".toLowerCase(Locale.of("tr")));

        for (double value : new double[] {0, -0.0, 1, -1.5, 0.1, Double.MIN_VALUE, Double.MIN_NORMAL / 2, 1e308, 1 / 0.0}) {
            show(() -> Double.toHexString(value) + " " + Float.toHexString((float) value));
        }
        show(() -> java.time.Year.parse("2024").isLeap() + " " + java.net.URI.create("a://b c"));

        Map<Object, Integer> ordered = new HashMap<>(64);
        Map<Object, Integer> unordered = new HashMap<>(64);
        for (int n = 0; n < 20; n++) {
            ordered.put(new Ordered(n), n);
            unordered.put(new Bounded<>(n), n);
        }
        show(() -> ordered.values() + " " + Ordered.comparisons + " " + unordered.size());
    }

    static void show(Supplier<String> text) {
        try {
            System.out.println(text.get().replace("\n", "/").chars()
                    .mapToObj(c -> c < 128 ? Character.toString(c) : "{" + c + "}").reduce("", String::concat));
        } catch (RuntimeException failure) {
            System.out.println(failure.getClass());
        }
    }
}
