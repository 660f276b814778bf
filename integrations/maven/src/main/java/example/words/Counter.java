package example.words;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

final class Counter {
    record Count(String word, long times) {}

    private static final Pattern WORD = Pattern.compile("\\p{L}+");

    private Counter() {}

    static List<Count> mostFrequent(String text, int limit) throws IOException {
        List<String> common = commonWords();
        return WORD.matcher(text).results()
                .map(match -> match.group().toLowerCase(Locale.ROOT))
                .filter(word -> !common.contains(word))
                .collect(groupingBy(word -> word, counting()))
                .entrySet().stream()
                .map(entry -> new Count(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingLong(Count::times).reversed().thenComparing(Count::word))
                .limit(limit)
                .toList();
    }

    private static List<String> commonWords() throws IOException {
        try (InputStream words = Counter.class.getResourceAsStream("/common-words.txt")) {
            return new String(words.readAllBytes(), UTF_8).lines().toList();
        }
    }
}
