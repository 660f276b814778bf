import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

enum Clock {
    WALL,
    /** The time of all the process's threads on a CPU, which other processes hardly disturb. */
    CPU;

    /** Long enough to include collections, and to hide the cost of reading a clock. */
    static final long LEAST_SPAN_NANOS = 50_000_000;
    /** A thread that has ended keeps its last count. */
    private static final Map<String, Long> NANOS_BY_THREAD = new HashMap<>();

    /** In steps of 10 ms, but with the threads that have ended. */
    long coarseNanos() {
        return this == WALL ? System.nanoTime() : ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }

    long nanos() {
        if (this == WALL) {
            return System.nanoTime();
        }
        // Yielding makes Linux bring this thread's count up to date.
        Thread.yield();
        for (File thread : new File("/proc/self/task").listFiles()) {
            try (var counts = new FileInputStream(new File(thread, "schedstat"))) {
                String line = new String(counts.readNBytes(64), StandardCharsets.ISO_8859_1);
                NANOS_BY_THREAD.put(thread.getName(), Long.parseLong(line.substring(0, line.indexOf(' '))));
            } catch (IOException e) {
                if (thread.exists()) {
                    throw new UncheckedIOException(e);
                }
            }
        }
        long sum = 0;
        for (long nanos : NANOS_BY_THREAD.values()) {
            sum += nanos;
        }
        return sum;
    }
}
