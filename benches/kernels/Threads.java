import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;

final class Threads {
    private static final ExecutorService HELPER = Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());

    /** Runs both at once, and adds their results. */
    static long together(LongSupplier first, LongSupplier second) {
        Future<Long> other = HELPER.submit(second::getAsLong);
        try {
            return first.getAsLong() + other.get();
        } catch (InterruptedException | ExecutionException e) {
            throw new AssertionError(e);
        }
    }

    /** Two threads count words in one map, and queue each word that is new. */
    static LongSupplier concurrentMap(Input input) {
        String[] first = Text.words(input, input.size(150_000));
        String[] second = Text.words(input, input.size(150_000));
        return () -> {
            var counts = new ConcurrentHashMap<String, LongAdder>();
            var fresh = new ConcurrentLinkedQueue<String>();
            long sum = together(() -> count(first, counts, fresh), () -> count(second, counts, fresh));
            for (String word; (word = fresh.poll()) != null; ) {
                sum += word.hashCode() * counts.remove(word).sum();
            }
            return sum;
        };
    }

    private static long count(String[] words, ConcurrentHashMap<String, LongAdder> counts, ConcurrentLinkedQueue<String> fresh) {
        for (String word : words) {
            counts.computeIfAbsent(word, key -> {
                fresh.add(key);
                return new LongAdder();
            }).increment();
        }
        return words.length;
    }
}
