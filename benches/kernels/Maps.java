import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongSupplier;

final class Maps {
    /** Counts words, then inserts, finds and removes boxed keys. */
    static LongSupplier hashMap(Input input) {
        String[] words = Text.words(input, input.size(150_000));
        int[] keys = input.ints(input.size(150_000), 0, 40_000).toArray();
        return () -> {
            var counts = new HashMap<String, Integer>();
            for (String word : words) {
                counts.merge(word, 1, Integer::sum);
            }
            long sum = 0;
            for (Map.Entry<String, Integer> entry : counts.entrySet()) {
                sum += (long) entry.getKey().hashCode() * entry.getValue();
            }
            var positions = new HashMap<Integer, Integer>();
            for (int i = 0; i < keys.length; i++) {
                positions.put(keys[i], i);
                sum += positions.getOrDefault(keys[i] + 1, 0);
                if (i % 4 == 0) {
                    positions.remove(keys[i / 2]);
                }
            }
            return sum + positions.size();
        };
    }

    static LongSupplier treeMap(Input input) {
        int[] keys = input.ints(input.size(40_000), 0, 1_000_000).toArray();
        return () -> {
            var map = new TreeMap<Integer, Integer>();
            long sum = 0;
            for (int i = 0; i < keys.length; i++) {
                map.put(keys[i], i);
                Map.Entry<Integer, Integer> below = map.floorEntry(keys[i] / 2);
                sum += below == null ? 0 : below.getValue();
                if (i % 3 == 0) {
                    map.remove(keys[i / 2]);
                }
            }
            for (int value : map.subMap(250_000, 750_000).values()) {
                sum = sum * 31 + value;
            }
            return sum;
        };
    }
}
