import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Parses command lines with picocli: annotated fields and methods, converters, groups and subcommands. */
@Command(name = "fire", version = "fire 1.0", mixinStandardHelpOptions = true, subcommands = CommandLine.HelpCommand.class)
public class ParseCommand implements Runnable {
    enum Glaze { MATTE, GLOSS }

    static class Cone implements CommandLine.ITypeConverter<Integer> {
        @Override
        public Integer convert(String cone) {
            return 1100 + 20 * Integer.parseInt(cone);
        }
    }

    static class Fuel {
        @Option(names = "--gas") boolean gas;
        @Option(names = "--wood") boolean wood;
    }

    @Option(names = {"-g", "--glaze"}, split = ",", description = "One of ${COMPLETION-CANDIDATES}") private List<Glaze> glazes;
    @Option(names = "--cone", converter = Cone.class) private int degrees;
    @Option(names = "--hold", defaultValue = "PT1H") private Duration hold;
    @Option(names = "-D") private Map<String, Double> settings;
    @ArgGroup private Fuel fuel;
    @Parameters private Path[] pots;

    @Override
    public void run() {
        System.out.println(glazes + " " + degrees + " " + hold + " " + settings + " " + fuel.wood + " " + List.of(pots));
    }

    @Command(description = "Lets the kiln cool.")
    int cool(@Option(names = "--hours") int hours) {
        return hours;
    }

    public static void main(String[] args) {
        for (String line : List.of("-g MATTE,GLOSS --cone 6 -Dramp=1.5 --wood a/jug b/bowl", "--help", "-V", "help cool",
                "cool --hours 3", "--gas --wood")) {
            CommandLine command = new CommandLine(new ParseCommand());
            System.out.println("status " + command.setErr(command.getOut()).execute(line.split(" ")));
        }
    }
}
