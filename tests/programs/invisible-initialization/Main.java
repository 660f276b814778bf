import java.io.*;
import java.lang.invoke.*;
import java.lang.ref.*;
import java.lang.reflect.*;
import java.nio.charset.*;
import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.regex.*;

/** Initializers that would give another result if they ran earlier than the JVM runs them, beside some that would not. */
public class Main {
    static class Shared {
        static int counter = 1;
        static final int[] CELLS = {1, 2, 3};
        static final List<String> LIST = new ArrayList<>(List.of("a"));
        static final AtomicInteger ATOMIC = new AtomicInteger(1);
        static final StringBuilder TEXT = new StringBuilder("a");
        static final Box BOX = new Box(1);
        static final ThreadLocal<String> LOCAL = ThreadLocal.withInitial(() -> "initial");
        static final VarHandle COUNTER;
        static final MethodHandle BUMP;

        static {
            try {
                COUNTER = MethodHandles.lookup().findStaticVarHandle(Shared.class, "counter", int.class);
                BUMP = MethodHandles.lookup().findVirtual(AtomicInteger.class, "incrementAndGet", MethodType.methodType(int.class));
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        }
    }

    static class Box {
        final int fixed;
        int loose;

        Box(int value) {
            fixed = loose = value;
        }
    }

    static class ReadsStatic { static final int VALUE = Shared.counter; }
    static class ReadsElement { static final int VALUE = Shared.CELLS[0]; }
    static class ClonesArray { static final int VALUE = Shared.CELLS.clone()[1]; }
    static class CopiesArray { static final int VALUE = Arrays.copyOf(Shared.CELLS, 3)[2]; }
    static class ReadsList { static final String VALUE = Shared.LIST.toString(); }
    static class ReadsAtomic { static final int VALUE = Shared.ATOMIC.get(); }
    static class ReadsBuilder { static final String VALUE = Shared.TEXT.toString(); }
    static class ReadsField { static final int VALUE = Shared.BOX.loose; }
    static class ReadsLocal { static final String VALUE = Shared.LOCAL.get(); }
    static class ReadsByHandle { static final int VALUE = (int) Shared.COUNTER.get(); }
    static class ReadsProperty { static final String VALUE = System.getProperty("set.in.main"); }
    static class ReadsLocale { static final String VALUE = "title".toUpperCase(); }
    static class ReadsZone { static final String VALUE = TimeZone.getDefault().getID(); }
    static class ReadsThread { static final String VALUE = Thread.currentThread().getName(); }
    static class ReadsStack { static final String VALUE = new Throwable().getStackTrace()[1].getMethodName(); }
    static class ReadsStream { static final PrintStream VALUE = System.err; }

    static class ReadsByReflection {
        static final Object VALUE = reflect(() -> Shared.class.getDeclaredField("counter").get(null));
    }

    static class WritesStatic { static { Shared.counter += 100; } static void touch() {} }
    static class WritesElement { static { Shared.CELLS[0] = 100; } static void touch() {} }
    static class FillsArray { static { System.arraycopy(new int[] {200}, 0, Shared.CELLS, 1, 1); } static void touch() {} }
    static class WritesList { static { Shared.LIST.add("written"); } static void touch() {} }
    static class WritesByHandle { static { Shared.COUNTER.set(300); } static void touch() {} }
    static class CallsHandle { static { reflect(() -> (int) Shared.BUMP.invokeExact(Shared.ATOMIC)); } static void touch() {} }

    static class CallsByReflection {
        static {
            reflect(() -> StringBuilder.class.getMethod("append", char.class).invoke(Shared.TEXT, '!'));
        }

        static void touch() {}
    }

    /** Does much that is its own before the one thing that is not, all of which must be taken back. */
    static class FailsLate {
        static int runs;
        static final Map<String, Integer> TABLE = new HashMap<>();

        static {
            runs++;
            TABLE.put("first", Pure.PRIMES[2]);
            TABLE.put("second", Shared.counter);
        }
    }

    static class Pure {
        enum Unit { METRE, SECOND }

        static final int[] PRIMES = java.util.stream.IntStream.range(2, 50)
                .filter(n -> java.util.stream.IntStream.range(2, n).noneMatch(d -> n % d == 0)).toArray();
        static final Pattern WORD = Pattern.compile("[a-z]+\\d");
        static final Map<Unit, String> NAMES = new EnumMap<>(Map.of(Unit.METRE, "m"));
        static final byte[] BYTES = "é".getBytes(StandardCharsets.UTF_8);
        static final String INTERNED = new StringBuilder("inter").append("ned once").toString().intern();
        static final Object KEY = new Object();
        static final int HASH = KEY.hashCode();
    }

    static class Weak { static final WeakReference<Object> VALUE = new WeakReference<>(new Object()); }
    static class Slow { static long sum; static { for (int i = 0; i < 30_000_000; i++) sum += i % 7; } }
    static class Large { static final long[] CELLS = new long[4 << 20]; }
    static class Deep { static final int VALUE = depth(3_000); static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); } }
    static class Hen { static final int VALUE = Egg.VALUE + 1; }
    static class Egg { static final int VALUE = Hen.VALUE + 10; }
    static class Base { static final Base DEFAULT = new Derived(); final String seen = Derived.label; }
    static class Derived extends Base { static String label = "set"; }
    static class Seeded { static final long FIRST = new Random(7).nextLong(); }

    interface Reflective {
        Object call() throws Throwable;
    }

    static Object reflect(Reflective call) {
        try {
            return call.call();
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }

    static void show(Object... values) {
        System.out.println(Arrays.deepToString(values));
    }

    static void state() {
        show(Shared.counter, Shared.CELLS, Shared.LIST, Shared.ATOMIC, Shared.TEXT);
    }

    public static void main(String[] arguments) throws Exception {
        state();
        Shared.counter = 2;
        Arrays.fill(Shared.CELLS, 9);
        Shared.LIST.add("b");
        Shared.ATOMIC.set(2);
        Shared.TEXT.append('b');
        Shared.BOX.loose = 2;
        Shared.LOCAL.set("changed");
        System.setProperty("set.in.main", "yes");
        Locale.setDefault(Locale.of("tr"));
        TimeZone.setDefault(new SimpleTimeZone(0, "Nowhere"));
        Thread.currentThread().setName("renamed");
        System.setErr(System.out);
        show(ReadsStatic.VALUE, ReadsElement.VALUE, ClonesArray.VALUE, CopiesArray.VALUE, ReadsList.VALUE, ReadsAtomic.VALUE);
        show(ReadsBuilder.VALUE, ReadsField.VALUE, ReadsLocal.VALUE, ReadsByHandle.VALUE, ReadsByReflection.VALUE);
        show(ReadsProperty.VALUE, (int) ReadsLocale.VALUE.charAt(1), ReadsZone.VALUE, ReadsThread.VALUE, ReadsStack.VALUE);
        show(ReadsStream.VALUE == System.out, FailsLate.runs, FailsLate.TABLE);

        for (Runnable touch : List.<Runnable>of(WritesStatic::touch, WritesElement::touch, FillsArray::touch,
                WritesList::touch, WritesByHandle::touch, CallsHandle::touch, CallsByReflection::touch)) {
            touch.run();
            state();
        }

        show(Pure.PRIMES, Pure.WORD.matcher("a ab3").find(), Pure.NAMES, Pure.BYTES, Seeded.FIRST);
        show(Pure.INTERNED == new String(Pure.INTERNED).intern(), Pure.HASH == Pure.KEY.hashCode());
        WeakReference<Object> weak = Weak.VALUE;
        System.gc();
        show(weak.get(), Slow.sum, Large.CELLS.length, Deep.VALUE);
        show(Egg.VALUE, Hen.VALUE, Derived.label, Base.DEFAULT.seen);

        Field fixed = Box.class.getDeclaredField("fixed");
        fixed.setAccessible(true);
        fixed.setInt(Shared.BOX, 5);
        show(Shared.BOX.fixed);
    }
}
