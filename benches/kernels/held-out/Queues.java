import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.LongSupplier;

final class Queues {
    private record Job(int key, long weight) {}

    /** One thread hands jobs to another through a bounded queue, and both enter them in a sorted map. */
    static LongSupplier pipeline(Input input) {
        int[] keys = input.ints(input.size(60_000), 0, 5000).toArray();
        return () -> {
            BlockingQueue<Job> queue = new LinkedBlockingQueue<>(4096);
            var totals = new ConcurrentSkipListMap<Integer, Long>();
            long sum = Threads.together(() -> produce(keys, queue, totals), () -> consume(keys.length, queue, totals));
            for (long total : totals.values()) {
                sum = sum * 31 + total;
            }
            return sum;
        };
    }

    private static long produce(int[] keys, BlockingQueue<Job> queue, ConcurrentSkipListMap<Integer, Long> totals) {
        try {
            for (int i = 0; i < keys.length; i++) {
                queue.put(new Job(keys[i], i));
                totals.merge(-keys[i], 1L, Long::sum);
            }
            return 0;
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static long consume(int count, BlockingQueue<Job> queue, ConcurrentSkipListMap<Integer, Long> totals) {
        try {
            long sum = 0;
            for (int done = 0; done < count; done++) {
                Job job = queue.take();
                totals.merge(job.key(), job.weight(), Long::sum);
                sum += job.key();
            }
            return sum;
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
