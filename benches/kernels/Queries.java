import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

final class Queries {
    private record Order(int id, String customer, int region, long cents) {}

    private static List<Order> orders(Random random, int count) {
        List<Order> orders = new ArrayList<>();
        for (String customer : Text.words(random, count)) {
            orders.add(new Order(orders.size(), customer, random.nextInt(20), random.nextInt(100_000)));
        }
        return orders;
    }

    static LongSupplier sort(Random random) {
        List<Order> orders = orders(random, 20_000);
        return () -> {
            List<Order> sorted = new ArrayList<>(orders);
            sorted.sort(Comparator.comparingInt(Order::region).thenComparing(Order::customer));
            long sum = sorted.get(sorted.size() / 2).id();
            sorted.sort((a, b) -> Long.compare(b.cents(), a.cents()));
            for (Order order : sorted) {
                sum = sum * 31 + order.id();
            }
            return sum;
        };
    }

    static LongSupplier streams(Random random) {
        List<Order> orders = orders(random, 100_000);
        return () -> {
            Map<Integer, Long> revenue = orders.stream()
                    .filter(order -> order.cents() > 10_000)
                    .collect(Collectors.groupingBy(Order::region, Collectors.summingLong(Order::cents)));
            long customers = orders.stream().map(Order::customer).distinct().count();
            long digits = orders.stream()
                    .limit(20_000)
                    .flatMapToInt(order -> order.customer().chars())
                    .filter(Character::isDigit)
                    .count();
            long squares = IntStream.range(0, orders.size()).filter(n -> n % 3 != 0).mapToLong(n -> (long) n * n).sum();
            return revenue.hashCode() + customers + digits + squares;
        };
    }
}
