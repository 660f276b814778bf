import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/**
 * Moves money between the accounts of an H2 file, from several threads. Takes the number of transfers for each thread.
 * Then a second process does the same without end and is killed, and the file must still balance.
 */
public class KeepLedger {
    private static final int ACCOUNTS = 50;
    private static final int THREADS = 4;

    public static void main(String[] arguments) throws Exception {
        int count = Integer.parseInt(arguments[0]);
        if (arguments.length > 1) {
            writeUntilKilled(arguments[1], count);
        }
        Path folder = Files.createTempDirectory("ledger");
        String url = "jdbc:h2:" + folder.resolve("ledger") + ";LOCK_TIMEOUT=60000;WRITE_DELAY=20";
        try (Connection connection = DriverManager.getConnection(url); Statement statement = connection.createStatement()) {
            createTables(statement);
            transferInThreads(url, count);
            printTotals(statement);
        }

        ProcessHandle.Info self = ProcessHandle.current().info();
        List<String> command = new ArrayList<>(List.of(self.command().orElseThrow()));
        command.addAll(List.of(self.arguments().orElseThrow()));
        command.add(url);
        Process writer = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
        System.out.println(writer.inputReader().readLine());
        Thread.sleep(100);
        System.out.println("ended with " + writer.destroyForcibly().waitFor());

        try (Connection connection = DriverManager.getConnection(url); Statement statement = connection.createStatement()) {
            print(statement, "select sum(balance), (select count(*) from transfer) >= " + 2 * THREADS * count + " from account");
            print(statement, """
                    select count(*) from account a where balance <> 1000
                        - (select coalesce(sum(sum), 0) from transfer where payer = a.id)
                        + (select coalesce(sum(sum), 0) from transfer where payee = a.id)""");
        }
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
        }
    }

    static void createTables(Statement statement) throws SQLException {
        statement.execute("create table account(id int primary key, name varchar(20), balance decimal(12, 2))");
        statement.execute("create table transfer(id identity, payer int references account, payee int, sum decimal(12, 2))");
        statement.execute("insert into account select x - 1, 'holder ' || x, 1000 from system_range(1, " + ACCOUNTS + ")");
    }

    static void printTotals(Statement statement) throws SQLException {
        print(statement, "select name, balance, rank() over (order by balance desc) from account order by id");
        print(statement, "select payer, count(*), avg(sum) from transfer group by payer order by payer");
    }

    private static void writeUntilKilled(String url, int count) throws Exception {
        try (Connection connection = DriverManager.getConnection(url); Statement statement = connection.createStatement()) {
            transferInThreads(url, count);
            statement.execute("checkpoint sync");
            System.out.println("the second process has saved its transfers");
            while (true) {
                transferInThreads(url, count);
            }
        }
    }

    private static void transferInThreads(String url, int count) throws Exception {
        List<Callable<Void>> work = new ArrayList<>();
        for (int seed = 0; seed < THREADS; seed++) {
            Random random = new Random(seed);
            work.add(() -> transfer(url, count, random));
        }
        try (ExecutorService threads = Executors.newFixedThreadPool(THREADS)) {
            for (Future<Void> result : threads.invokeAll(work)) {
                result.get();
            }
        }
    }

    static Void transfer(String url, int count, Random random) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                PreparedStatement change = connection.prepareStatement("update account set balance = balance + ? where id = ?");
                PreparedStatement note = connection.prepareStatement("insert into transfer(payer, payee, sum) values (?, ?, ?)")) {
            connection.setAutoCommit(false);
            for (int done = 0; done < count; done++) {
                // Every transaction locks the lower account first, so none waits for another in a circle.
                int payer = random.nextInt(ACCOUNTS - 1);
                int payee = random.nextInt(payer + 1, ACCOUNTS);
                int sum = random.nextInt(-100, 100);
                update(change, -sum, payer);
                update(change, sum, payee);
                update(note, payer, payee, sum);
                connection.commit();
                // H2 itself can lose an update, under java too, if another thread rolls back its change to that row.
                update(note, payer, payee, sum);
                connection.rollback();
            }
        }
        return null;
    }

    private static void update(PreparedStatement statement, int... values) throws SQLException {
        for (int index = 0; index < values.length; index++) {
            statement.setInt(index + 1, values[index]);
        }
        statement.executeUpdate();
    }

    private static void print(Statement statement, String query) throws SQLException {
        try (ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                List<String> cells = new ArrayList<>();
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    cells.add(rows.getString(column));
                }
                System.out.println(String.join(" | ", cells));
            }
        }
    }
}
