import java.util.Arrays;
import java.util.Locale;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class Text {
    /** Draws words from a vocabulary, some of them far more often than others. */
    static String[] words(Input input, int count) {
        String[] vocabulary = new String[10_000];
        Arrays.setAll(vocabulary, _ -> Long.toString(input.nextLong() >>> input.nextInt(10, 50), 36));
        String[] words = new String[count];
        Arrays.setAll(words, _ -> vocabulary[input.nextInt(1 + input.nextInt(vocabulary.length))]);
        return words;
    }

    static LongSupplier strings(Input input) {
        String[] words = words(input, input.size(50_000));
        return () -> {
            var table = new StringBuilder();
            for (int i = 0; i < words.length; i++) {
                table.append(words[i]).append('=').append(i).append(',');
            }
            long sum = 0;
            for (String cell : table.toString().split(",")) {
                int equals = cell.indexOf('=');
                String key = cell.substring(0, equals).toUpperCase(Locale.ROOT);
                int value = Integer.parseInt(cell.substring(equals + 1));
                String tag = "<" + key + " n=" + value + ">";
                sum += tag.replace('A', '_').hashCode() + (key.startsWith("1") || tag.contains("ZZ") ? 1 : 0);
            }
            return sum;
        };
    }

    /** Writes log lines with String.format and takes them apart with a regular expression. */
    static LongSupplier regexAndFormat(Input input) {
        String[] words = words(input, input.size(6_000));
        Pattern line = Pattern.compile("(\\d{2}):(\\d{2}) \\[(INFO|WARN)] (\\w+) +took ([\\d.]+) ms");
        return () -> {
            var log = new StringBuilder();
            for (int i = 0; i < words.length; i++) {
                String level = i % 7 == 0 ? "WARN" : "INFO";
                log.append(String.format(
                        Locale.ROOT, "%02d:%02d [%s] %-12s took %.2f ms%n", i % 24, i % 60, level, words[i], i / 7.0));
            }
            long sum = 0;
            for (Matcher match = line.matcher(log); match.find(); ) {
                sum += Integer.parseInt(match.group(2)) + match.group(4).hashCode() + match.group(5).hashCode();
            }
            return sum;
        };
    }
}
