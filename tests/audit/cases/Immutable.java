package cases;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.*;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Nothing here is a finding. */
class Immutable {
    enum Colour { RED("r"), GREEN("g") { String code() { return "G"; } }; final String code; Colour(String code) { this.code = code; } String code() { return code; } }
    record Pair(String name, Colour colour, List<Integer> numbers) {}
    record Chain(int value, Chain next) {}
    static class Settled { private int size; Settled(int size) { setUp(size); } private void setUp(int size) { this.size = size; } }
    static class Point implements Cloneable { int x; Point copy() { Point it = new Point(); it.x = x; return it; } void move() { x++; } public Point clone() throws CloneNotSupportedException { return (Point) super.clone(); } }
    static class Growing { Object[] items = NONE; void add(Object it) { items = Arrays.copyOf(items, 1); items[0] = it; } }
    static class Lazy { static final Settled INSTANCE = new Settled(1); }
    static class Unused { static int count; static synchronized void touch() { count++; System.exit(1); } }
    interface Task { void run(); }
    static class Idle implements Task { public void run() {} }
    static class NeverMade implements Task { public void run() { untouched++; } }

    static final String TEXT = "a".repeat(2);
    static final Integer BOXED = 1000;
    static final Object TOKEN = new Object();
    static final Colour COLOUR = Colour.RED;
    static final Pair PAIR = new Pair("a", Colour.GREEN, List.of(1, 2));
    static final Chain CHAIN = new Chain(1, new Chain(2, null));
    static final List<String> NAMES = List.of("a");
    static final Map<String, Set<String>> NESTED = Map.of("a", Set.of("b"));
    static final List<String> EMPTY = Collections.emptyList();
    static final Settled SETTLED = new Settled(2);
    static final Point ORIGIN = new Point();
    static final List<Point> POINTS = List.of(new Point());
    static final int[] TABLE = new int[8];
    static final byte[] MAGIC = {1, 2};
    static final char[] DIGITS = "01".toCharArray();
    static final Object[] NONE = {};
    static final Map<String, Integer> INDEX = new HashMap<>();
    static final Set<String> FROZEN = Collections.unmodifiableSet(new TreeSet<>(NAMES));
    static final Map<String, String> BRACED = new HashMap<>() {{ put("a", "b"); }};
    static final Pattern PATTERN = Pattern.compile("a+");
    static final BigDecimal PRICE = new BigDecimal("1.5");
    static final Duration TIMEOUT = Duration.ofSeconds(1);
    static final Date EPOCH = new Date(0);
    static final BitSet MASK = BitSet.valueOf(new long[] {5});
    static final Function<String, Integer> LENGTH = String::length;
    static final Comparator<String> ORDER = Comparator.comparing(String::length);
    static final RuntimeException STOP = new RuntimeException();
    static String notFinal = "a";
    static int assignedByHelper, untouched, behindFlag, behindArgument;
    static boolean debug;

    static {
        for (int i = 0; i < TABLE.length; i++) TABLE[i] = i;
        NAMES.forEach(name -> INDEX.put(name, 1));
        ORIGIN.move();
        assign();
    }

    static void assign() { assignedByHelper = 3; }

    static void fill(int[] cells) { cells[0] = 1; }

    static int sum(int[] cells) { return cells[0] + cells[1]; }

    static void maybe(boolean really) { if (really) behindArgument++; }

    static void run(String[] args) throws Exception {
        List<Object> all = new ArrayList<>(List.of(TEXT, BOXED, TOKEN, COLOUR.code(), PAIR, CHAIN, NESTED, EMPTY, SETTLED, Lazy.INSTANCE, notFinal));
        all.add(all.toString() + PAIR.hashCode() + PRICE.add(PRICE) + TIMEOUT.plus(TIMEOUT) + STOP.getMessage());
        switch (COLOUR) { case RED -> all.clear(); default -> {} }
        Colour.values()[0] = null;
        new Settled(args.length);
        new Point().move();
        ORIGIN.copy().move();
        ORIGIN.clone().move();
        POINTS.stream().map(Point::copy).forEach(Point::move);
        int[] copy = TABLE.clone();
        fill(copy);
        fill(Arrays.copyOf(TABLE, sum(TABLE) + sum(copy)));
        System.arraycopy(TABLE, 0, copy, 0, 1);
        Arrays.binarySearch(TABLE, 1);
        Arrays.stream(TABLE).sum();
        new java.io.ByteArrayOutputStream().write(MAGIC);
        new StringBuilder().append(DIGITS).append(new String(MAGIC)).append(Arrays.toString(MAGIC));
        new Growing().add(all.toArray(NONE));
        new HashMap<>(INDEX).put("b", INDEX.getOrDefault("a", 0));
        for (var entry : INDEX.entrySet()) all.add(entry.getKey() + FROZEN.contains("a") + BRACED.get("a"));
        INDEX.keySet().stream().sorted(ORDER).map(LENGTH).forEach(all::add);
        new ArrayList<>(NAMES).sort(ORDER);
        PATTERN.matcher("a").replaceAll("b");
        all.add(MASK.get(1) + " " + MASK.nextSetBit(0) + EPOCH.getTime());
        if (debug) behindFlag++;
        maybe(false);
        Task task = new Idle();
        task.run();
        assert assignedByHelper == 3;
    }
}
