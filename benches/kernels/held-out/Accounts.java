import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

final class Accounts {
    private record Account(String owner, int age, List<Integer> payments) {}

    @SuppressWarnings("serial")
    private static final class Refusal extends Exception {
        Refusal(String message, Throwable cause) {
            super(message, cause);
        }
    }

    private static final class Transaction implements AutoCloseable {
        static long closed;

        @Override
        public void close() {
            closed++;
        }
    }

    private static List<Account> accounts(Input input, int count) {
        return Arrays.stream(Text.words(input, count))
                .map(owner -> new Account(owner, input.nextInt(10, 90), input.ints(input.nextInt(6), -50, 1000).boxed().toList()))
                .toList();
    }

    /** Long pipelines into collectors, and many short ones. */
    static LongSupplier collectors(Input input) {
        List<Account> accounts = accounts(input, input.size(30_000));
        return () -> {
            Map<Integer, Double> means = accounts.stream()
                    .collect(Collectors.groupingBy(account -> account.age() / 10, TreeMap::new,
                            Collectors.flatMapping(account -> account.payments().stream(), Collectors.averagingInt(sum -> sum))));
            Map<Boolean, Long> overdrawn = accounts.stream()
                    .collect(Collectors.partitioningBy(account -> account.payments().stream().anyMatch(sum -> sum < 0), Collectors.counting()));
            String eldest = accounts.stream()
                    .filter(account -> account.age() > 80)
                    .sorted(Comparator.comparing(Account::owner).reversed())
                    .map(Account::owner)
                    .collect(Collectors.joining(", "));
            long steps = Stream.iterate(1L, n -> n * 3 % 1_000_003).limit(accounts.size()).reduce(0L, Long::sum);
            int longest = IntStream.range(0, accounts.size()).map(i -> accounts.get(i).owner().length()).max().orElseThrow();
            return means.hashCode() + overdrawn.get(true) + eldest.hashCode() + steps + longest;
        };
    }

    /** Pays loans off by the month, rounding to cents, with instalments worked out to 34 digits. */
    static LongSupplier loans(Input input) {
        List<String> amounts = input.ints(input.size(400), 1_000_000, 90_000_000).mapToObj(cents -> cents / 100 + "." + cents % 100).toList();
        return () -> {
            BigDecimal interest = BigDecimal.ZERO;
            int basisPoints = 150;
            for (String amount : amounts) {
                BigDecimal debt = new BigDecimal(amount);
                BigDecimal rate = BigDecimal.valueOf(basisPoints++, 4).divide(BigDecimal.valueOf(12), 10, RoundingMode.HALF_EVEN);
                BigDecimal growth = BigDecimal.ONE.add(rate).pow(240, MathContext.DECIMAL128);
                BigDecimal instalment = debt.multiply(rate).multiply(growth).divide(growth.subtract(BigDecimal.ONE), 2, RoundingMode.UP);
                while (debt.signum() > 0) {
                    BigDecimal due = debt.multiply(rate).setScale(2, RoundingMode.HALF_EVEN);
                    interest = interest.add(due);
                    debt = debt.add(due).subtract(instalment);
                }
            }
            return interest.toPlainString().hashCode();
        };
    }

    /** Exceptions that are wrapped and thrown again, through resources that get closed. */
    static LongSupplier validation(Input input) {
        List<Account> accounts = accounts(input, input.size(15_000));
        return () -> {
            Transaction.closed = 0;
            long sum = 0;
            for (Account account : accounts) {
                try {
                    sum += settle(account);
                } catch (Refusal refusal) {
                    sum += refusal.getCause().getMessage().length();
                }
            }
            return sum + Transaction.closed;
        };
    }

    private static long settle(Account account) throws Refusal {
        try (var _ = new Transaction()) {
            if (account.age() < 18) {
                throw new IllegalStateException(account.owner() + " is a minor");
            }
            long total = 0;
            for (int payment : account.payments()) {
                total += checked(payment);
            }
            return total;
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new Refusal("cannot settle", e);
        }
    }

    private static int checked(int payment) {
        if (payment < 0) {
            throw new IllegalArgumentException("a negative payment: " + payment);
        }
        return payment;
    }
}
