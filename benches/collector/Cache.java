import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Fills a cache with that many megabytes of small objects, and then serves requests, which make garbage and now and
 * then replace an entry at random. It says on standard error when the serving starts, and prints a checksum.
 */
public class Cache {
    private static final int BYTES_PER_ENTRY = 448;
    private static final int REQUESTS_PER_REPLACEMENT = 2;
    /** How often an entry is replaced, on average. Old space fills up meanwhile. */
    private static final double TURNOVER = 1.25;

    private record Line(int product, long cents) {}

    private record Order(String customer, List<Line> lines, byte[] signature) {
        static Order of(long key, SplittableRandom random) {
            List<Line> lines = new ArrayList<>();
            for (int count = random.nextInt(4, 11); count > 0; count--) {
                lines.add(new Line(random.nextInt(100_000), random.nextInt(10_000)));
            }
            return new Order("customer-" + key, lines, new byte[64]);
        }

        long invoice() {
            List<String> rows = new ArrayList<>();
            lines.forEach(line -> rows.add(customer + ": " + line.product + " for " + line.cents));
            return String.join("\n", rows).length();
        }
    }

    public static void main(String[] args) {
        int entries = Integer.parseInt(args[0]) * ((1 << 20) / BYTES_PER_ENTRY);
        SplittableRandom random = new SplittableRandom(1);
        Map<Long, Order> cache = new HashMap<>();
        for (long key = 0; key < entries; key++) {
            cache.put(key, Order.of(key, random));
        }
        System.err.println("serving");
        long checksum = 0;
        for (int request = 0; request < entries * TURNOVER * REQUESTS_PER_REPLACEMENT; request++) {
            long key = random.nextInt(entries);
            if (request % REQUESTS_PER_REPLACEMENT == 0) {
                cache.put(key, Order.of(key, random));
            }
            checksum += cache.get(key).invoice();
        }
        System.out.println(checksum);
    }
}
