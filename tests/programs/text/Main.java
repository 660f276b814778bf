import java.math.*;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormatSymbols;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.regex.*;
import java.util.stream.*;

/** Strings, formats, charsets, regular expressions, collections and streams. */
public class Main {
    public static void main(String[] arguments) {
        formats();
        cases();
        charsets();
        rangeChecks();
        searches("abc");
        searches("a\u00e9\u00ff");
        searches("a\u0161\u6101");
        arrays();
        expressions();
        streams();
    }

    static void show(Callable<?> action) {
        Object result;
        try {
            result = action.call();
        } catch (Exception failure) {
            result = failure;
        }
        StringBuilder line = new StringBuilder();
        String.valueOf(result).chars().forEach(c -> line.append(c < 128 ? (char) c : "<" + Integer.toHexString(c) + ">"));
        System.out.println(line);
    }

    static void formats() {
        for (Locale locale : Arrays.asList(Locale.ROOT, Locale.ENGLISH, Locale.US, null)) {
            show(() -> String.format(locale, "%d %s %.2f %,d %(,.1f %08.3f %e", -7, "x", 2.345, 1234567, -9876.55, Math.PI, 1e-9));
        }
        show(() -> String.format("%-6s|%6S|%x|%o|%c|%b|%%|%n", "ab", "cd", -1, 8L, 'e', null));
        show(() -> String.format("%,d %.30f", BigInteger.TEN.pow(25), new BigDecimal("0.1")));
        show(() -> String.format("%d", "text"));
        for (Locale locale : List.of(Locale.ROOT, Locale.ENGLISH, Locale.US)) {
            DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale);
            show(() -> List.of(symbols.getDecimalSeparator(), symbols.getGroupingSeparator(), symbols.getZeroDigit(),
                    symbols.getMonetaryDecimalSeparator(), symbols.getMonetaryGroupingSeparator(), symbols.getDigit(),
                    symbols.getPatternSeparator(), symbols.getPercent(), symbols.getPerMill(), symbols.getMinusSign(),
                    symbols.getExponentSeparator(), symbols.getInfinity(), symbols.getNaN()));
        }
    }

    static void cases() {
        show(() -> "Stra\u00dfe \u01c5 TITLE".toUpperCase() + "Stra\u00dfe \u01c5 TITLE".toLowerCase());
        // Whether a sigma is final depends on where the words end.
        int[] alphabet = "aA\u03a3\u03a31 .,'-_$\u0301\u200d\u00ad\u0964\u4e2d\u05d0".codePoints().toArray();
        Random random = new Random(1);
        int hash = 0;
        for (int round = 0; round < 5000; round++) {
            int[] text = random.ints(8, 0, alphabet.length).map(index -> alphabet[index]).toArray();
            hash = 31 * hash + new String(text, 0, text.length).toLowerCase(Locale.ROOT).hashCode();
        }
        System.out.println(hash);
    }

    static void charsets() {
        for (String name : List.of("utf8", "latin1", "ASCII", "UTF-16", "UTF-32LE", "cp1252", "KOI8-R", "SJIS", "no-such", "?")) {
            show(() -> {
                byte[] bytes = "a\u00e9\u20ac\u044f\u65e5".getBytes(Charset.forName(name));
                return Charset.forName(name) + " " + HexFormat.of().formatHex(bytes) + " " + new String(bytes, name);
            });
        }
    }

    static void rangeChecks() {
        show(() -> "abc".charAt(3));
        show(() -> "abc".substring(2, 1));
        show(() -> new String(new char[2], 1, 5));
        show(() -> new ArrayList<>().get(-1));
        show(() -> Objects.checkFromIndexSize(1L << 40, 2, 3));
    }

    /** Covers lengths on both sides of every threshold for vector code. */
    static void searches(String alphabet) {
        Random random = new Random(2);
        List<Object> results = new ArrayList<>();
        for (int length = 0; length < 200; length++) {
            char[] letters = new char[length];
            Arrays.fill(letters, alphabet.charAt(0));
            for (int change = 0; change < length / 20 + 1 && length > 0; change++) {
                letters[random.nextInt(length)] = alphabet.charAt(random.nextInt(alphabet.length()));
            }
            String text = new String(letters);
            String other = new StringBuilder(text).reverse().toString();
            int start = random.nextInt(length + 1);
            results.add(List.of(text.hashCode(), text.equals(other), text.equals(new String(text.toCharArray())),
                    text.compareTo(other), text.indexOf(alphabet.charAt(2), start), text.indexOf(alphabet.substring(1)),
                    text.compareTo(text.substring(0, start) + '\u0100'), (other + '\u0100').compareTo(other),
                    text.indexOf(other.substring(start), start / 2), (text + '\u0100').hashCode(),
                    Arrays.hashCode(text.getBytes(StandardCharsets.UTF_8)), Arrays.hashCode(letters),
                    new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8).equals(text)));
        }
        System.out.println(results.hashCode());
    }

    static void arrays() {
        long total = 0;
        for (int length = 1; length < 150; length++) {
            int[] numbers = new Random(length).ints(length).toArray();
            int[] changed = numbers.clone();
            changed[length * 2 / 3] ^= 1 << length;
            byte[] bytes = new byte[length];
            Arrays.fill(bytes, length / 5, length - length / 7, (byte) -length);
            total = 31 * total + Arrays.mismatch(numbers, changed) + Arrays.mismatch(numbers, numbers.clone());
            total = 31 * total + Arrays.hashCode(numbers) + Arrays.hashCode(bytes);
        }
        System.out.println(total);
        show(() -> {
            Arrays.fill(new byte[40], 1, 41, (byte) 0);
            return "filled";
        });
    }

    static void expressions() {
        Matcher dates = Pattern.compile("(?<year>\\d{4})-(\\d\\d)(?:-(\\d\\d))?").matcher("1999-12-31, 2024-02 and 12-34");
        show(() -> dates.results().map(match -> match.group("year") + "/" + match.group(3)).toList());
        show(() -> "One  two\tTHREE".replaceAll("(?i)\\b(t)(\\p{L}+)", "$2$1"));
        show(() -> Arrays.toString("a,b,,c,,".split(",", -1)));
        show(() -> Pattern.compile("(a"));
    }

    static void streams() {
        List<String> words = List.of("the kiln fires the clay and the glaze runs".split(" "));
        show(() -> words.stream().collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.joining("+"))));
        show(() -> new HashSet<>(words));
        show(() -> words.stream().distinct().sorted(Comparator.comparing(String::length).reversed()).toList());
        show(() -> words.stream().gather(Gatherers.windowFixed(4)).map(List::size).toList());
        show(() -> IntStream.rangeClosed(1, 1000).filter(number -> number % 7 == 0).summaryStatistics());
        show(() -> LongStream.range(0, 100_000).parallel().map(number -> number * number).sum());
    }
}
