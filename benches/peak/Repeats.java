import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

final class Repeats {
    interface Work {
        void run(String[] arguments) throws Exception;
    }

    /**
     * Takes a clock's name, a number of seconds, and the work's own arguments. Prints a checksum of what the work
     * prints, which must be the same each time, and then the nanoseconds of each repeat.
     */
    static void time(String[] arguments, Work work) throws Exception {
        Clock clock = Clock.valueOf(arguments[0]);
        long deadline = System.nanoTime() + Long.parseLong(arguments[1]) * 1_000_000_000;
        PrintStream report = System.out;
        Long first = null;
        do {
            var checksum = new CRC32();
            System.setOut(new PrintStream(new CheckedOutputStream(OutputStream.nullOutputStream(), checksum)));
            long start = clock.coarseNanos();
            work.run(Arrays.copyOfRange(arguments, 2, arguments.length));
            long nanos = clock.coarseNanos() - start;
            if (first == null) {
                report.println(first = checksum.getValue());
            } else if (first != checksum.getValue()) {
                throw new AssertionError("a repeat printed something else");
            }
            report.println(nanos);
        } while (System.nanoTime() - deadline < 0);
    }
}
