import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongSupplier;

/**
 * Usage: {@code Kernels [--list] [--train] [--cpu] [--millis=N] [KERNEL...]}.
 *
 * <p>Times the kernels that are named, or all of the tuning half. Each gives one line: its name, its best time in
 * nanoseconds and its checksum. {@code --train} runs them on other inputs, and both halves if none is named.
 */
public class Kernels {
    /** Making a kernel prepares its input, which is not timed. */
    private static final Map<String, Function<Input, LongSupplier>> TUNING = new LinkedHashMap<>();
    /** Only for checking: nobody profiles these, reads their machine code or tunes on them. */
    private static final Map<String, Function<Input, LongSupplier>> HELD_OUT = new LinkedHashMap<>();

    private static final int TIMED_MILLIS = 1000;
    private static final int TRAINING_MILLIS = 100;

    static {
        TUNING.put("hash-map", Maps::hashMap);
        TUNING.put("tree-map", Maps::treeMap);
        TUNING.put("strings", Text::strings);
        TUNING.put("regex-format", Text::regexAndFormat);
        TUNING.put("short-lived", Allocation::shortLived);
        TUNING.put("long-lived", Allocation::longLived);
        TUNING.put("sieve", Numbers::sieve);
        TUNING.put("matrix", Numbers::matrixProduct);
        TUNING.put("array-loops", Numbers::arrayLoops);
        TUNING.put("big-integers", Numbers::bigIntegers);
        TUNING.put("sort", Queries::sort);
        TUNING.put("streams", Queries::streams);
        TUNING.put("recursion", Calls::recursion);
        TUNING.put("dispatch", Calls::dispatch);
        TUNING.put("patterns", Patterns::simplifyAndEvaluate);
        TUNING.put("digests", Digests::encodeAndDigest);
        TUNING.put("exceptions", Exceptions::parseOrFallBack);
        TUNING.put("concurrent-map", Threads::concurrentMap);

        HELD_OUT.put("shortest-paths", Graphs::shortestPaths);
        HELD_OUT.put("cache", Graphs::leastRecentlyUsed);
        HELD_OUT.put("csv", Documents::csv);
        HELD_OUT.put("rewriting", Documents::rewriting);
        HELD_OUT.put("persistent-tree", Immutables::persistentTree);
        HELD_OUT.put("rays", Immutables::rays);
        HELD_OUT.put("events", Immutables::events);
        HELD_OUT.put("collectors", Accounts::collectors);
        HELD_OUT.put("big-decimals", Accounts::loans);
        HELD_OUT.put("validation", Accounts::validation);
        HELD_OUT.put("image", Bytes::image);
        HELD_OUT.put("codecs", Bytes::codecs);
        HELD_OUT.put("queues", Queues::pipeline);
        HELD_OUT.put("scimark-fft", SciMark::fft);
        HELD_OUT.put("scimark-sor", SciMark::sor);
        HELD_OUT.put("scimark-monte-carlo", SciMark::monteCarlo);
        HELD_OUT.put("scimark-sparse", SciMark::sparse);
        HELD_OUT.put("scimark-lu", SciMark::lu);
    }

    public static void main(String[] args) {
        List<String> names = new ArrayList<>(List.of(args));
        if (names.remove("--list")) {
            TUNING.keySet().forEach(name -> System.out.println(name + " tuning"));
            HELD_OUT.keySet().forEach(name -> System.out.println(name + " held-out"));
            return;
        }
        boolean training = names.remove("--train");
        Clock clock = names.remove("--cpu") ? Clock.CPU : Clock.WALL;
        int millis = training ? TRAINING_MILLIS : TIMED_MILLIS;
        if (!names.isEmpty() && names.getFirst().startsWith("--millis=")) {
            millis = Integer.parseInt(names.removeFirst().substring("--millis=".length()));
        }
        var kernels = new LinkedHashMap<>(TUNING);
        kernels.putAll(HELD_OUT);
        if (!kernels.keySet().containsAll(names)) {
            System.err.println("error: unknown kernel; choose from " + kernels.keySet());
            System.exit(2);
        }
        for (String name : names.isEmpty() ? (training ? kernels : TUNING).keySet() : names) {
            LongSupplier kernel = kernels.get(name).apply(training ? Input.training(name) : Input.timed(name));
            time(name, kernel, clock, millis * 1_000_000L);
        }
    }

    /** The early repeats warm a JIT compiler up; the best time is that of the steady state. */
    private static void time(String name, LongSupplier kernel, Clock clock, long nanos) {
        long deadline = clock.nanos() + nanos;
        long checksum = kernel.getAsLong();
        long best = Long.MAX_VALUE;
        do {
            long start = clock.nanos();
            long wallStart = System.nanoTime();
            int repeats = 0;
            do {
                long result = kernel.getAsLong();
                if (result != checksum) {
                    throw new AssertionError(name + " gave " + checksum + " and then " + result);
                }
                repeats++;
            } while (System.nanoTime() - wallStart < Clock.LEAST_SPAN_NANOS);
            best = Math.min(best, (clock.nanos() - start) / repeats);
        } while (clock.nanos() - deadline < 0);
        System.out.println(name + " " + best + " " + checksum);
    }
}
