import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

final class Queries {
    private record Order(int id, String customer, int region, long cents) {}

    private static List<Order> orders(Input input, int count) {
        List<Order> orders = new ArrayList<>();
        for (String customer : Text.words(input, count)) {
            orders.add(new Order(orders.size(), customer, input.nextInt(20), input.nextInt(100_000)));
        }
        return orders;
    }

    static LongSupplier sort(Input input) {
        List<Order> orders = orders(input, input.size(20_000));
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

    static LongSupplier streams(Input input) {
        List<Order> orders = orders(input, input.size(100_000));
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
