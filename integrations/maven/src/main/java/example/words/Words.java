package example.words;

import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "words", mixinStandardHelpOptions = true, description = "Prints a text's most frequent words as JSON.")
public class Words implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(description = "The text.")
    Path file;

    @Option(names = "--top", defaultValue = "5", description = "How many words to print.")
    int top;

    @Override
    public Integer call() throws IOException {
        var counts = Counter.mostFrequent(Files.readString(file), top);
        spec.commandLine().getOut().println(new GsonBuilder().create().toJson(counts));
        return 0;
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Words()).execute(arguments));
    }
}
