package cases;

import java.nio.ByteBuffer;
import java.text.SimpleDateFormat;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;

class Mutable {
    interface Shape { int area(); }
    static class Plain implements Shape { public int area() { return 1; } }
    static class Counting extends Plain { int calls; public int area() { return ++calls; } }
    record Row(String name, int[] cells) {}
    static class Box { Object value; Box(Object value) { this.value = value; } Object get() { return value; } void set(Object it) { value = it; } }
    static class Point { int x; static Point origin() { return new Point(); } void move() { x++; } }
    static class Wrapper { final List<String> items = new ArrayList<>(); void add(String it) { items.add(it); } }
    static class Carrier { final int[] cells; Carrier(int[] cells) { this.cells = cells; } void clear() { cells[0] = 0; } }

    enum Tally {
        USED, // finds mutable-static #USED in $Tally
        UNUSED;
        int count;
    }

    enum Named {
        ONLY; // finds mutable-static #ONLY in $Named
        int count;
    }

    interface Constants {
        List<String> IN_INTERFACE = new ArrayList<>(); // finds mutable-static #IN_INTERFACE in $Constants
    }

    static class Plugin {
        static { REGISTRY.add("plugin"); }
        static void load() {}
    }

    /** As Kotlin compiles an `object` with a property. */
    static final class Singleton {
        static final Singleton INSTANCE = new Singleton(); // finds mutable-static #INSTANCE in $Singleton
        private int uses;
        final void setUses(int uses) { this.uses = uses; }
    }

    static int counter;
    static long neverRead;
    static int sameValue = 0; // finds mutable-static #sameValue
    static String name = "a"; // finds mutable-static #name
    static int inLambda = 1, inAnonymous = 1; // finds mutable-static #inLambda; mutable-static #inAnonymous
    static int inThread = 1; // finds mutable-static #inThread
    static int inToString = 1; // finds mutable-static #inToString
    static int inSupplier = 1; // finds mutable-static #inSupplier
    static final ThreadLocal<Integer> IDS = ThreadLocal.withInitial(() -> inSupplier++);
    static final List<String> LIST = new ArrayList<>(); // finds mutable-static #LIST
    static final List<String> REGISTRY = new ArrayList<>(); // finds mutable-static #REGISTRY
    static final Map<String, Integer> COUNTS = new ConcurrentHashMap<>(); // finds mutable-static #COUNTS
    static final Map<String, List<String>> GROUPS = new HashMap<>(); // finds mutable-static #GROUPS
    static final List<StringBuilder> APPENDED = List.of(new StringBuilder()); // finds mutable-static #APPENDED
    static final List<StringBuilder> BUILDERS = List.of(new StringBuilder()); // finds mutable-static #BUILDERS low
    static final Row ROW = new Row("r", new int[2]); // finds mutable-static #ROW
    static final Shape SHAPE = new Counting(); // finds mutable-static #SHAPE
    static final Plain SUBCLASS = new Counting(); // finds mutable-static #SUBCLASS
    static final Object OPAQUE = new Point(); // finds mutable-static #OPAQUE
    static final Point MOVED = Point.origin(); // finds mutable-static #MOVED
    static final Point STILL = Point.origin();
    static final Box DEEP = new Box(new Box(new Box(new Point()))); // finds mutable-static #DEEP
    static final Box DEEP_STILL = new Box(new Box(new Box(new Point())));
    static final Wrapper FILLED = new Wrapper(); // finds mutable-static #FILLED
    static final Wrapper UNFILLED = new Wrapper();
    static final int[] CELLS = {1, 2}; // finds mutable-static #CELLS
    static final int[][] GRID = new int[2][2]; // finds mutable-static #GRID
    static final int[] SORTED = {2, 1}; // finds mutable-static #SORTED
    static final byte[] COPIED_TO = new byte[2]; // finds mutable-static #COPIED_TO
    static final char[] READ_INTO = new char[2]; // finds mutable-static #READ_INTO
    static final byte[] WRAPPED = new byte[2]; // finds mutable-static #WRAPPED
    static final String[] LISTED = {"a"}; // finds mutable-static #LISTED
    static final int[] CARRIED = {1}; // finds mutable-static #CARRIED
    static final int[] CARRIED_ONLY = {1};
    static final AtomicInteger ATOMIC = new AtomicInteger(); // finds mutable-static #ATOMIC
    static final AtomicReference<String> REFERENCE = new AtomicReference<>(); // finds mutable-static #REFERENCE
    static final AtomicReference<Point> HELD = new AtomicReference<>(new Point()); // finds mutable-static #HELD
    static final AtomicIntegerArray ATOMICS = new AtomicIntegerArray(1); // finds mutable-static #ATOMICS
    static final LongAdder ADDER = new LongAdder(); // finds mutable-static #ADDER
    static final Random RANDOM = new Random(1); // finds mutable-static #RANDOM
    static final BitSet BITS = new BitSet(); // finds mutable-static #BITS
    static final BitSet FLIPPED = new BitSet(); // finds mutable-static #FLIPPED
    static final Date DATE = new Date(0); // finds mutable-static #DATE
    static final SimpleDateFormat FORMAT = new SimpleDateFormat("y"); // finds mutable-static #FORMAT
    static final ThreadLocal<String> LOCAL = new ThreadLocal<>(); // finds mutable-static #LOCAL
    static final Properties SETTINGS = new Properties(); // finds mutable-static #SETTINGS
    static final Deque<String> QUEUE = new ArrayDeque<>(List.of("a")); // finds mutable-static #QUEUE
    static final Set<Tally> SEEN = EnumSet.noneOf(Tally.class); // finds mutable-static #SEEN
    static final List<String> GUARDED = Collections.synchronizedList(new ArrayList<>()); // finds mutable-static #GUARDED
    static final List<String> VIEW = Collections.unmodifiableList(LIST); // finds mutable-static #VIEW
    static final List<String> PRUNED = new ArrayList<>(List.of("a")); // finds mutable-static #PRUNED
    static final List<String> SHUFFLED = new ArrayList<>(List.of("a")); // finds mutable-static #SHUFFLED
    static final List<String> REFERRED = new ArrayList<>(); // finds mutable-static #REFERRED
    static final Map<String, String> ENTRIES = new HashMap<>(Map.of("a", "b")); // finds mutable-static #ENTRIES
    static final Map<String, Point> POINTS = Map.of("a", new Point()); // finds mutable-static #POINTS
    static final Map<String, Point> BY_ENTRY = Map.ofEntries(Map.entry("a", new Point())); // finds mutable-static #BY_ENTRY
    static final List<Point> STREAMED = List.of(new Point()); // finds mutable-static #STREAMED
    static final List<Point> COLLECTED = List.of(new Point()); // finds mutable-static #COLLECTED
    static final Optional<Point> OPTIONAL = Optional.of(new Point()); // finds mutable-static #OPTIONAL
    static final Point[] CLONED = {new Point()}; // finds mutable-static #CLONED
    static final IntSupplier CLOSURE = closure(); // finds mutable-static #CLOSURE
    static final Map<String, String> BOUNDED = new LinkedHashMap<>() { // finds mutable-static #BOUNDED
        protected boolean removeEldestEntry(Map.Entry<String, String> eldest) { return size() > 2; }
    };

    static IntSupplier closure() {
        int[] next = {0};
        return () -> next[0]++;
    }

    static <T> T same(T value) { return value; }

    static void run(String[] args) throws Exception {
        counter++; // finds mutable-static #counter
        neverRead = args.length; // finds mutable-static #neverRead
        sameValue = 0;
        name = "b";
        List.of(args).forEach(it -> inLambda++);
        new Runnable() { public void run() { inAnonymous++; } }.run();
        new Thread() { public void run() { inThread++; } }.start();
        String.valueOf(List.of(new Object() { public String toString() { return "" + inToString++; } }));
        IDS.get();
        LIST.add("a");
        VIEW.size();
        Plugin.load();
        COUNTS.merge("a", 1, Integer::sum);
        GROUPS.computeIfAbsent("a", key -> new ArrayList<>()).add("b");
        APPENDED.get(0).append("a");
        BUILDERS.size();
        ROW.cells()[0] = 1;
        SHAPE.area();
        SUBCLASS.area();
        if (OPAQUE instanceof Point point) point.move();
        same(MOVED).move();
        same(STILL).hashCode();
        ((Point) ((Box) ((Box) DEEP.get()).get()).get()).move();
        ((Box) ((Box) DEEP_STILL.get()).get()).get().hashCode();
        new Box(null).set(STILL);
        FILLED.add("a");
        UNFILLED.items.size();
        new Wrapper().add("a");
        CELLS[0]++;
        GRID[1][1] = 1;
        Arrays.sort(SORTED);
        System.arraycopy(new byte[2], 0, COPIED_TO, 0, 2);
        new java.io.StringReader("a").read(READ_INTO);
        ByteBuffer.wrap(WRAPPED).put((byte) 1);
        Arrays.asList(LISTED).set(0, "b");
        new Carrier(CARRIED).clear();
        new Carrier(CARRIED_ONLY).hashCode();
        ATOMIC.incrementAndGet();
        REFERENCE.set("a");
        HELD.get().move();
        ATOMICS.addAndGet(0, 1);
        ADDER.increment();
        RANDOM.nextInt();
        BITS.set(1);
        FLIPPED.flip(1);
        DATE.setTime(1);
        FORMAT.format(Immutable.EPOCH);
        LOCAL.set("a");
        SETTINGS.setProperty("a", "b");
        QUEUE.poll();
        SEEN.add(Tally.UNUSED);
        GUARDED.add("a");
        for (Iterator<String> it = PRUNED.iterator(); it.hasNext(); it.remove()) it.next();
        Collections.reverse(SHUFFLED);
        Arrays.stream(args).forEach(REFERRED::add);
        for (var entry : ENTRIES.entrySet()) entry.setValue("c");
        for (var entry : POINTS.entrySet()) entry.getValue().move();
        BY_ENTRY.forEach((key, point) -> point.move());
        STREAMED.stream().filter(point -> point.x >= 0).forEach(Point::move);
        COLLECTED.stream().collect(java.util.stream.Collectors.toList()).get(0).move();
        OPTIONAL.ifPresent(Point::move);
        CLONED.clone()[0].move();
        CLOSURE.getAsInt();
        BOUNDED.put("a", "b");
        Tally.USED.count++;
        Named.valueOf("ONLY").count++;
        Constants.IN_INTERFACE.clear();
        Singleton.INSTANCE.setUses(1);
    }
}
