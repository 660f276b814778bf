package jkiln.management;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;

/** The machine's figures, from {@code /proc}. One that cannot be read is -1. */
public final class ProcFiles {
    private static final int KIB = 1024;
    private static final long NANOS_PER_TICK = 10_000_000;
    // The columns of a processor's line.
    private static final int IDLE = 3;
    private static final int WAITING_FOR_IO = 4;
    private static final int COUNTED_COLUMNS = 8;

    /** The busy and total times at the last call, for each thing whose load has been asked for. */
    private static final Map<String, long[]> LAST_TIMES = new HashMap<>();

    private ProcFiles() {}

    /** Such as {@code MemFree}, in bytes. */
    public static long memory(String name) {
        return size("/proc/meminfo", name);
    }

    public static long virtualSize() {
        return size("/proc/self/status", "VmSize");
    }

    public static long openDescriptors() {
        String[] names = new File("/proc/self/fd").list();
        // One of them was the listing's own.
        return names == null ? -1 : names.length - 1;
    }

    /** In nanoseconds, over all processors. */
    public static long totalProcessorTime() {
        long[] times = times("cpu");
        return times == null ? -1 : times[1];
    }

    /** The busy share, since the last call, of {@code cpu} for all processors or of one such as {@code cpu3}. */
    public static double load(String processors) {
        return share(processors, times(processors));
    }

    public static double processLoad() {
        long[] times = times("cpu");
        return share("process", times == null ? null : new long[] {Probes.processNanos(), times[1]});
    }

    private static synchronized double share(String key, long[] now) {
        if (now == null) {
            return -1;
        }
        long[] before = LAST_TIMES.put(key, now);
        long busy = now[0] - (before == null ? 0 : before[0]);
        long total = now[1] - (before == null ? 0 : before[1]);
        return total <= 0 ? 0 : Math.clamp((double) busy / total, 0, 1);
    }

    private static long[] times(String processors) {
        List<Long> ticks = numbers("/proc/stat", processors);
        if (ticks.size() < COUNTED_COLUMNS) {
            return null;
        }
        long total = 0;
        for (long count : ticks.subList(0, COUNTED_COLUMNS)) {
            total += count;
        }
        return new long[] {(total - ticks.get(IDLE) - ticks.get(WAITING_FOR_IO)) * NANOS_PER_TICK, total * NANOS_PER_TICK};
    }

    private static long size(String file, String name) {
        List<Long> numbers = numbers(file, name + ":");
        return numbers.isEmpty() ? -1 : numbers.getFirst() * KIB;
    }

    /** Those that follow a word. */
    private static List<Long> numbers(String file, String label) {
        List<Long> numbers = new ArrayList<>();
        try (FileInputStream in = new FileInputStream(file)) {
            StringTokenizer words = new StringTokenizer(new String(in.readAllBytes(), StandardCharsets.ISO_8859_1));
            while (words.hasMoreTokens() && !words.nextToken().equals(label)) {}
            for (String word; words.hasMoreTokens() && Character.isDigit((word = words.nextToken()).charAt(0)); ) {
                numbers.add(Long.valueOf(word));
            }
        } catch (IOException unreadable) {
            // There are none, then.
        }
        return numbers;
    }
}
