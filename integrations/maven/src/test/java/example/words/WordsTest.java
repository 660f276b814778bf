package example.words;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import example.words.Counter.Count;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class WordsTest {
    enum Spelling { UPPER, Mixed, lower }

    @ParameterizedTest
    @CsvSource({"b a b c, b, 2", "Öl öl ÖL, öl, 3"})
    void findsTheMostFrequentWord(String text, String word, long times) throws IOException {
        assertEquals(List.of(new Count(word, times)), Counter.mostFrequent(text, 1));
    }

    @ParameterizedTest
    @EnumSource
    void ignoresCase(Spelling spelling) throws IOException {
        assertTrue(Counter.mostFrequent(spelling.name(), 1).getFirst().word().matches("[a-z]+"));
    }

    static Stream<String> textsWithoutWords() {
        return Stream.of("", "1 2 3");
    }

    @ParameterizedTest
    @MethodSource("textsWithoutWords")
    void findsNothing(String text) throws IOException {
        assertEquals(List.of(), Counter.mostFrequent(text, 1));
    }

    @TestFactory
    Stream<DynamicTest> skipsCommonWords() {
        return Stream.of("the", "of").map(word -> dynamicTest(word, () -> findsNothing(word)));
    }

    @Test
    @Timeout(60)
    void refusesANegativeLimit() {
        assertThrows(IllegalArgumentException.class, () -> Counter.mostFrequent("word", -1));
    }

    @Nested
    class TheCommand {
        @TempDir
        Path folder;

        @BeforeEach
        void writeText() throws IOException {
            Files.writeString(folder.resolve("text"), "The kiln and the clay. Kiln!");
        }

        @Test
        void printsJson() {
            var printed = new StringWriter();
            var command = new CommandLine(new Words()).setOut(new PrintWriter(printed));
            assertEquals(0, command.execute("--top=1", folder.resolve("text").toString()));
            assertEquals("[{\"word\":\"kiln\",\"times\":2}]\n", printed.toString());
        }
    }
}
