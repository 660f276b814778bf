import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.LongSupplier;

/**
 * Times the kernels that are named, or all of them. Each gives one line: its name, its best time in
 * nanoseconds and its checksum. {@code --list} prints the names.
 */
public class Kernels {
    private static final long NANOS_PER_KERNEL = 1_000_000_000L;
    private static final int LEAST_REPEATS = 5;

    public static void main(String[] args) {
        // Making a kernel prepares its input, which is not timed.
        Map<String, Function<Random, LongSupplier>> kernels = new LinkedHashMap<>();
        kernels.put("hash-map", Maps::hashMap);
        kernels.put("tree-map", Maps::treeMap);
        kernels.put("strings", Text::strings);
        kernels.put("regex-format", Text::regexAndFormat);
        kernels.put("short-lived", Allocation::shortLived);
        kernels.put("long-lived", Allocation::longLived);
        kernels.put("sieve", Numbers::sieve);
        kernels.put("matrix", Numbers::matrixProduct);
        kernels.put("sort", Queries::sort);
        kernels.put("streams", Queries::streams);
        kernels.put("recursion", Calls::recursion);
        kernels.put("dispatch", Calls::dispatch);
        kernels.put("patterns", Patterns::simplifyAndEvaluate);

        List<String> names = List.of(args);
        if (names.equals(List.of("--list"))) {
            kernels.keySet().forEach(System.out::println);
            return;
        }
        if (!kernels.keySet().containsAll(names)) {
            System.err.println("error: unknown kernel; choose from " + kernels.keySet());
            System.exit(2);
        }
        for (String name : names.isEmpty() ? kernels.keySet() : names) {
            time(name, kernels.get(name).apply(new Random(name.hashCode())));
        }
    }

    /** The early repeats warm a JIT compiler up; the best time is that of the steady state. */
    private static void time(String name, LongSupplier kernel) {
        long deadline = System.nanoTime() + NANOS_PER_KERNEL;
        long checksum = kernel.getAsLong();
        long best = Long.MAX_VALUE;
        for (int repeat = 0; repeat < LEAST_REPEATS || System.nanoTime() - deadline < 0; repeat++) {
            long start = System.nanoTime();
            long result = kernel.getAsLong();
            best = Math.min(best, System.nanoTime() - start);
            if (result != checksum) {
                throw new AssertionError(name + " gave " + checksum + " and then " + result);
            }
        }
        System.out.println(name + " " + best + " " + checksum);
    }
}
