import java.util.Arrays;
import java.util.function.Supplier;

final class Timing {
    private static final long WARM_UP_NANOS = 600_000_000;
    private static final int LEAST_WARM_UPS = 8;
    private static final int SAMPLES = 7;

    private Timing() {}

    /** Prints the job's result, and its median time in nanoseconds once it is warm. */
    static void report(Supplier<Object> job) {
        long end = System.nanoTime() + WARM_UP_NANOS;
        Object result = job.get();
        for (int round = 0; round < LEAST_WARM_UPS || System.nanoTime() < end; round++) {
            job.get();
        }
        long[] times = new long[SAMPLES];
        for (int sample = 0; sample < SAMPLES; sample++) {
            long start = System.nanoTime();
            Object again = job.get();
            times[sample] = System.nanoTime() - start;
            if (!again.equals(result)) {
                throw new IllegalStateException("the result was " + result + ", and is now " + again);
            }
        }
        Arrays.sort(times);
        System.out.println(result + " " + times[SAMPLES / 2]);
    }
}
