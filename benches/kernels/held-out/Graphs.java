import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.LongSupplier;

final class Graphs {
    private record Road(int to, int length) {}

    private record Visit(int town, long distance) implements Comparable<Visit> {
        @Override
        public int compareTo(Visit other) {
            return Long.compare(distance, other.distance);
        }
    }

    private record Page(long number, int[] words) {}

    /** Dijkstra's algorithm with a priority queue, then a search by breadth with a deque and a set. */
    static LongSupplier shortestPaths(Input input) {
        int towns = input.size(20_000);
        List<List<Road>> roads = new ArrayList<>();
        for (int town = 0; town < towns; town++) {
            roads.add(new ArrayList<>());
            for (int count = input.nextInt(2, 8); count > 0; count--) {
                roads.get(town).add(new Road(input.nextInt(towns), input.nextInt(1, 100)));
            }
        }
        return () -> distances(roads) + breadthFirst(roads);
    }

    private static long distances(List<List<Road>> roads) {
        long[] best = new long[roads.size()];
        Arrays.fill(best, Long.MAX_VALUE);
        var pending = new PriorityQueue<>(List.of(new Visit(0, 0)));
        long sum = 0;
        for (Visit visit; (visit = pending.poll()) != null; ) {
            if (visit.distance() > best[visit.town()]) {
                continue;
            }
            sum += visit.distance();
            for (Road road : roads.get(visit.town())) {
                long distance = visit.distance() + road.length();
                if (distance < best[road.to()]) {
                    best[road.to()] = distance;
                    pending.add(new Visit(road.to(), distance));
                }
            }
        }
        return sum;
    }

    private static long breadthFirst(List<List<Road>> roads) {
        var seen = new HashSet<>(List.of(0));
        var pending = new ArrayDeque<>(seen);
        long order = 0;
        while (!pending.isEmpty()) {
            int town = pending.removeFirst();
            order = order * 31 + town;
            for (Road road : roads.get(town)) {
                if (seen.add(road.to())) {
                    pending.addLast(road.to());
                }
            }
        }
        return order;
    }

    /** A cache of some tens of megabytes whose pages live through several collections before they are evicted. */
    static LongSupplier leastRecentlyUsed(Input input) {
        int capacity = input.size(150_000);
        long[] requests = input.longs(3L * capacity, 0, 4L * capacity).toArray();
        @SuppressWarnings("serial")
        Map<Long, Page> cache = new LinkedHashMap<>(16, 0.75f, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<Long, Page> eldest) {
                return size() > capacity;
            }
        };
        return () -> {
            long sum = 0;
            for (long number : requests) {
                Page page = cache.get(number);
                if (page == null) {
                    page = new Page(number, new int[8 + (int) (number % 32)]);
                    cache.put(number, page);
                }
                sum += page.number() + page.words().length;
            }
            return sum;
        };
    }
}
