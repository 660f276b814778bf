import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Uses Caffeine, which picks a class for each combination of features by a name that it computes. */
public class CacheValues {
    public static void main(String[] args) {
        AtomicLong now = new AtomicLong();
        LoadingCache<Integer, String> expiring = Caffeine.newBuilder().maximumSize(100).expireAfterWrite(Duration.ofSeconds(5))
                .ticker(now::get).executor(Runnable::run).recordStats().build(Integer::toBinaryString);
        System.out.println(expiring.getAll(List.of(5, 6)) + " " + expiring.get(5));
        now.addAndGet(Duration.ofSeconds(6).toNanos());
        System.out.println(expiring.getIfPresent(5) + " " + expiring.stats().hitCount() + " " + expiring.stats().missCount());

        Cache<String, String> weighed = Caffeine.newBuilder().weakKeys().softValues().maximumWeight(8).executor(Runnable::run)
                .weigher((String key, String value) -> value.length())
                .removalListener((key, value, cause) -> System.out.println(key + " " + cause)).build();
        weighed.put("light", "ash");
        weighed.put("heavy", "stoneware clay");
        weighed.cleanUp();
        System.out.println(weighed.asMap());
    }
}
