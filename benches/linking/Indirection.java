import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jkiln.link.ProxyFactory;

/**
 * Makes the same calls directly, through proxies and through handles. Each way prints its name, its best time for a call
 * in nanoseconds, and its checksum. Each has a loop of its own, so that no call site sees another's receiver.
 */
public class Indirection {
    private static final int ROUNDS = 20_000;
    private static final long NANOS_PER_WAY = 1_000_000_000L;
    private static final int LEAST_REPEATS = 500;

    public interface Account {
        long deposit(long amount);
        int mix(int x, int y);
        double interest(double rate);
        String owner(String fallback);
        void reset();
    }

    public static final class Ledger implements Account {
        long balance;
        String owner;

        public long deposit(long amount) { return balance += amount; }
        public int mix(int x, int y) { return x * 31 + (y ^ x >>> 7); }
        public double interest(double rate) { return balance * rate; }
        public String owner(String fallback) { return owner != null ? owner : fallback; }
        public void reset() { balance &= 0xffff; }
    }

    record Forwarder(Object target) implements InvocationHandler {
        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
            try {
                return method.invoke(target, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        }
    }

    static final class Linked {
        static final ProxyFactory<Account> FORWARDING = ProxyFactory.of(
                lookup(), Account.class, List.of(Ledger.class), method -> method.builder().drop(0, 1).delegate());
        static final MethodHandle MIX, CHAIN;
        static final VarHandle BALANCE;

        static {
            try {
                MIX = lookup().findVirtual(Ledger.class, "mix", methodType(int.class, int.class, int.class));
                BALANCE = lookup().findVarHandle(Ledger.class, "balance", long.class);
                MethodHandle isSmall = lookup().findStatic(Indirection.class, "isSmall", methodType(boolean.class, Ledger.class, int.class));
                MethodHandle swapped = permuteArguments(MIX, MIX.type(), 0, 2, 1);
                MethodHandle fixed = dropArguments(insertArguments(MIX, 2, 5), 2, int.class);
                CHAIN = guardWithTest(isSmall, fixed, swapped).asType(methodType(long.class, Object.class, int.class, int.class));
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        }
    }

    static boolean isSmall(Ledger ledger, int x) {
        return x == 12345;
    }

    interface Way {
        long run() throws Throwable;
    }

    static long directly(Account account) {
        int x = 1;
        for (int i = 0; i < ROUNDS; i++) {
            x = account.mix(x, (int) account.deposit(i)) + (int) account.interest(0.5) + account.owner("none").length();
            account.reset();
        }
        return x;
    }

    static long throughProxy(Account account) {
        int x = 1;
        for (int i = 0; i < ROUNDS; i++) {
            x = account.mix(x, (int) account.deposit(i)) + (int) account.interest(0.5) + account.owner("none").length();
            account.reset();
        }
        return x;
    }

    static long throughLinkedProxy(Account account) {
        int x = 1;
        for (int i = 0; i < ROUNDS; i++) {
            x = account.mix(x, (int) account.deposit(i)) + (int) account.interest(0.5) + account.owner("none").length();
            account.reset();
        }
        return x;
    }

    static long call(Ledger ledger) {
        int x = 1;
        for (int i = 0; i < ROUNDS; i++) {
            x = ledger.mix(x, i);
        }
        return x;
    }

    static long handle(Ledger ledger) throws Throwable {
        int x = 1;
        for (int i = 0; i < ROUNDS; i++) {
            x = (int) Linked.MIX.invokeExact(ledger, x, i);
        }
        return x;
    }

    static long branch(Ledger ledger) {
        int x = 1;
        for (int i = 0; i < ROUNDS; i++) {
            x = isSmall(ledger, x) ? ledger.mix(x, 5) : ledger.mix(i, x);
        }
        return x;
    }

    static long chain(Ledger ledger) throws Throwable {
        int x = 1;
        for (int i = 0; i < ROUNDS; i++) {
            x = (int) (long) Linked.CHAIN.invoke(ledger, x, i);
        }
        return x;
    }

    static long lateChain(MethodHandle chain, Object ledger) throws Throwable {
        int x = 1;
        for (int i = 0; i < ROUNDS; i++) {
            x = (int) (long) chain.invokeExact(ledger, x, i);
        }
        return x;
    }

    static long field(Ledger ledger) {
        for (int i = 0; i < ROUNDS; i++) {
            ledger.balance = ledger.balance * 3 + i;
        }
        return ledger.balance;
    }

    static long variable(Ledger ledger) {
        for (int i = 0; i < ROUNDS; i++) {
            Linked.BALANCE.set(ledger, (long) Linked.BALANCE.get(ledger) * 3 + i);
        }
        return ledger.balance;
    }

    /** Holds each receiver, so that no compiler sees it being made. */
    static volatile Ledger escaped;

    static Ledger ledger() {
        escaped = new Ledger();
        escaped.owner = escaped.hashCode() == 0 ? "nobody" : null;
        return escaped;
    }

    static Account proxy(Ledger ledger) {
        return (Account) Proxy.newProxyInstance(Account.class.getClassLoader(), new Class<?>[] {Account.class}, new Forwarder(ledger));
    }

    public static void main(String[] args) throws Throwable {
        MethodHandle[] unknown = {Linked.CHAIN, Linked.MIX};
        Map<String, Way> fiveCalls = new LinkedHashMap<>(), oneCall = new LinkedHashMap<>();
        fiveCalls.put("interface", () -> directly(ledger()));
        fiveCalls.put("proxy", () -> throughProxy(proxy(ledger())));
        fiveCalls.put("linked-proxy", () -> throughLinkedProxy(Linked.FORWARDING.newProxy(ledger())));
        oneCall.put("call", () -> call(ledger()));
        oneCall.put("handle", () -> handle(ledger()));
        oneCall.put("branch", () -> branch(ledger()));
        oneCall.put("chain", () -> chain(ledger()));
        oneCall.put("late-chain", () -> lateChain(unknown[args.length / 100], ledger()));
        oneCall.put("field", () -> field(ledger()));
        oneCall.put("variable", () -> variable(ledger()));
        for (String name : fiveCalls.keySet()) {
            time(name, fiveCalls.get(name), 5);
        }
        for (String name : oneCall.keySet()) {
            time(name, oneCall.get(name), 1);
        }
    }

    /** The early repeats warm a JIT compiler up; the best time is that of the steady state. */
    private static void time(String name, Way way, int callsInRound) throws Throwable {
        long checksum = 0, best = Long.MAX_VALUE;
        long deadline = System.nanoTime() + NANOS_PER_WAY;
        for (int repeat = 0; repeat < LEAST_REPEATS || System.nanoTime() - deadline < 0; repeat++) {
            long start = System.nanoTime();
            checksum = way.run();
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(name + " " + (double) best / ROUNDS / callsInRound + " " + checksum);
    }
}
