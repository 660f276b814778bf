import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;

/** Times reflective calls and their direct twins. Prints each kernel's name, its best nanoseconds a step and its result. */
public class Reflect {
    private static final int STEPS = 4_000_000;
    private static final int ROUNDS = 12;

    public static final class Account {
        public long balance;
        private String owner = "";

        public Account(long balance) {
            this.balance = balance;
        }

        public long deposit(long amount) {
            return balance += amount ^ (balance >>> 7);
        }

        public void rename(String name) {
            owner = name;
        }

        public String owner() {
            return owner;
        }

        public boolean isOwnedBy(String name, int least) {
            return owner == name && balance >= least;
        }
    }

    private static final class Constants {
        static final Method DEPOSIT;
        static final Constructor<Account> NEW;
        static final Field BALANCE;

        static {
            try {
                DEPOSIT = Account.class.getMethod("deposit", long.class);
                NEW = Account.class.getConstructor(long.class);
                BALANCE = Account.class.getField("balance");
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        }
    }

    private static Account latest = new Account(1);

    static long direct() {
        Account account = latest;
        long sum = 0;
        for (long i = 0; i < STEPS; i++) {
            sum += account.deposit(i) + new Account(sum).balance;
        }
        return sum;
    }

    static long constant() throws ReflectiveOperationException {
        Account account = latest;
        long sum = 0;
        for (long i = 0; i < STEPS; i++) {
            sum += (Long) Constants.DEPOSIT.invoke(account, i) + Constants.BALANCE.getLong(Constants.NEW.newInstance(sum));
        }
        return sum;
    }

    /** As a library calls the methods that it has found. */
    static long variable() throws ReflectiveOperationException {
        Account account = latest;
        Method[] methods = account.getClass().getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        Method.setAccessible(methods, true);
        Object[][] arguments = {{3L}, {"Ada", 10}, {}, {"Ada"}};
        long sum = 0;
        for (int i = 0; i < STEPS; i++) {
            sum += methods[i & 3].invoke(account, arguments[i & 3]) instanceof Long balance ? balance : 1;
        }
        return sum;
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        for (String kernel : new String[] {"direct", "constant", "variable"}) {
            long best = Long.MAX_VALUE;
            long result = 0;
            for (int round = 0; round < ROUNDS; round++) {
                latest = new Account(round);
                long start = System.nanoTime();
                result += kernel.equals("direct") ? direct() : kernel.equals("constant") ? constant() : variable();
                best = Math.min(best, System.nanoTime() - start);
            }
            System.out.println(kernel + " " + (double) best / STEPS + " " + result);
        }
    }
}
