import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Random;

/** Each repeat fills a new database in memory from one thread, and queries it. Takes a number of transfers and a seed. */
public class RepeatLedger {
    private static final String URL = "jdbc:h2:mem:ledger";

    public static void main(String[] arguments) throws Exception {
        Repeats.time(arguments, words -> {
            try (Connection connection = DriverManager.getConnection(URL); Statement statement = connection.createStatement()) {
                KeepLedger.createTables(statement);
                KeepLedger.transfer(URL, Integer.parseInt(words[0]), new Random(Long.parseLong(words[1])));
                KeepLedger.printTotals(statement);
            }
        });
    }
}
