package cases;

import java.io.*;
import java.lang.ref.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.stream.*;

/** Larger shapes of code than the other files have. */
class Idioms {
    static class Cell { int value; void bump() { value++; } }
    static class Ring { Ring next; final String name; Ring(String name) { this.name = name; } }
    static class Builder {
        private final List<String> names = new ArrayList<>();
        Builder add(String name) { names.add(name); return this; }
        Settings build() { return new Settings(new ArrayList<>(names)); }
    }
    record Settings(List<String> names) {}
    static class Bag implements Iterable<Cell> {
        final Cell only = new Cell();
        public Iterator<Cell> iterator() { return List.of(only).iterator(); }
    }
    static class Fixed extends AbstractList<Cell> {
        final Cell only = new Cell();
        public Cell get(int index) { return only; }
        public int size() { return 1; }
    }
    static class Node {
        static final List<Node> NO_CHILDREN = new ArrayList<>();
        List<Node> children = NO_CHILDREN;
        void add(Node child) { if (children == NO_CHILDREN) children = new ArrayList<>(); children.add(child); }
    }
    class Inner { void touch() { touched = true; } }
    static class Failure extends RuntimeException { void count() { failures++; } } // finds mutable-static #failures
    enum Operation {
        ADD((a, b) -> a + b), COUNT((a, b) -> operations++); // finds mutable-static #operations
        static final Map<String, Operation> BY_NAME = new HashMap<>();
        static { for (Operation it : values()) BY_NAME.put(it.name(), it); }
        final IntBinaryOperator code;
        Operation(IntBinaryOperator code) { this.code = code; }
    }
    /** As Kotlin compiles `by lazy`. */
    static class Lazy<T> {
        static final Object UNSET = new Object();
        Supplier<T> initializer;
        Object value = UNSET;
        Lazy(Supplier<T> initializer) { this.initializer = initializer; }
        Object get() { if (value == UNSET) { value = initializer.get(); initializer = null; } return value; }
    }
    static class Base { static int inherited; }
    static class Derived extends Base {}

    boolean touched;
    static int failures, operations, afterNative, inTask, inTimer, inComparator;
    static final Ring RING = new Ring("a");
    static { RING.next = new Ring("b"); RING.next.next = RING; }
    static final Settings BUILT = new Builder().add("a").build();
    static final Builder SHARED_BUILDER = new Builder(); // finds mutable-static #SHARED_BUILDER
    static final Bag BAG = new Bag(); // finds mutable-static #BAG
    static final Fixed FIXED = new Fixed(); // finds mutable-static #FIXED
    static final Inner INNER = new Idioms().new Inner(); // finds mutable-static #INNER
    static final Lazy<String> LAZY = new Lazy<>(() -> "a"); // finds mutable-static #LAZY low
    static final Cell FIRST = new Cell(), SECOND = new Cell(); // finds mutable-static #SECOND
    static final Cell ALIAS = SECOND; // finds mutable-static #ALIAS
    static final List<Cell> GENERATED = Stream.generate(Cell::new).limit(2).toList(); // finds mutable-static #GENERATED
    static final Map<Integer, String> TABULATED = IntStream.range(0, 2).boxed().collect(Collectors.toMap(it -> it, String::valueOf));
    static final Map<Integer, Cell> CELLS = Stream.of(1).collect(Collectors.toMap(it -> it, it -> new Cell())); // finds mutable-static #CELLS
    static final Cell IN_FUTURE = new Cell(); // finds mutable-static #IN_FUTURE
    static final Cell IN_QUEUE = new Cell(); // finds mutable-static #IN_QUEUE
    static final Cell IN_VARARGS = new Cell(); // finds mutable-static #IN_VARARGS
    static final ThreadLocal<StringBuilder> SCRATCH = ThreadLocal.withInitial(StringBuilder::new); // finds mutable-static #SCRATCH
    static final ExecutorService POOL = Executors.newCachedThreadPool(); // finds mutable-static #POOL
    static final AtomicBoolean STARTED = new AtomicBoolean(); // finds mutable-static #STARTED
    static final AtomicLong NEVER_CHANGED = new AtomicLong(1);
    static final List<String> LISTENERS = new CopyOnWriteArrayList<>(); // finds mutable-static #LISTENERS
    static final StringWriter LOG = new StringWriter(); // finds mutable-static #LOG
    static final int[] FILLED = new int[2]; // finds mutable-static #FILLED
    static final String[] WORDS = "a b".split(" ");

    static native void elsewhere();
    static void bumpAll(Cell... cells) { for (Cell cell : cells) cell.bump(); }
    static <T> T apply(T value, UnaryOperator<T> function) { return function.apply(value); }

    static void copy(Path from, Path to) throws IOException {
        InputStream in = Files.newInputStream(from);
        try {
            OutputStream out = Files.newOutputStream(to);
            try { in.transferTo(out); } finally { out.close(); }
        } finally {
            in.close();
        }
    }
    static void eachClosed(List<Path> paths) throws IOException {
        for (Path path : paths) try (var in = Files.newBufferedReader(path)) { if (in.read() < 0) continue; if (in.read() == 0) break; }
    }
    static Optional<Reader> optional() throws IOException { return Optional.of(new FileReader("a")); }
    static Reader[] inArray() throws IOException { return new Reader[] {new FileReader("a")}; }
    static void inTask() throws IOException { var in = new FileReader("a"); POOL.submit(() -> { try (in) { return in.read(); } }); }
    static void awaited() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        try { pool.submit(() -> 1).get(); } finally { pool.shutdownNow(); }
    }

    static boolean bothBranches(boolean flag) {
        Object strong;
        WeakReference<Object> weak;
        if (flag) weak = new WeakReference<>(strong = new Object()); else weak = new WeakReference<>(strong = new int[1]);
        System.gc();
        return weak.get() != null && strong.hashCode() != 0;
    }
    static boolean madeOnOneBranch(boolean flag) {
        Object strong;
        WeakReference<Object> weak = null;
        if (flag) {
            strong = new Cell(); // finds early-collection #madeOnOneBranch partly
            weak = new WeakReference<>(strong);
        }
        System.gc();
        return weak != null && weak.get() != null;
    }
    static boolean fencedOnOneBranch(boolean flag) {
        Object strong = null;
        WeakReference<Object> weak = null;
        if (flag) weak = new WeakReference<>(strong = new Cell());
        System.gc();
        try { return weak != null && weak.get() != null; } finally { Reference.reachabilityFence(strong); }
    }
    static boolean fromFactory() {
        Cell strong = newCell(); // finds early-collection #fromFactory
        var weak = new WeakReference<>(strong);
        strong.bump();
        System.gc();
        return weak.refersTo(null);
    }
    static Cell newCell() { return new Cell(); }

    static void run(String[] args) throws Exception {
        boolean flag = args.length > 1;
        List.of(RING.next.name, BUILT.names().get(0), TABULATED.get(1), NEVER_CHANGED.get(), FIRST.value, WORDS[0], LAZY.get());
        new Builder().add("b").build().names().add("c");
        SHARED_BUILDER.add("a");
        BAG.forEach(Cell::bump);
        for (Cell cell : FIXED) cell.bump();
        new Node().add(new Node());
        INNER.touch();
        apply(FIRST, it -> it);
        apply(ALIAS, it -> { it.bump(); return it; });
        GENERATED.getFirst().bump();
        CELLS.values().forEach(Cell::bump);
        CompletableFuture.supplyAsync(() -> IN_FUTURE).thenAccept(Cell::bump).join();
        BlockingQueue<Cell> queue = new LinkedBlockingQueue<>();
        queue.put(IN_QUEUE);
        queue.take().bump();
        bumpAll(new Cell(), IN_VARARGS);
        SCRATCH.get().setLength(0);
        POOL.execute(() -> inTask++); // finds mutable-static #inTask
        new Timer().schedule(new TimerTask() { public void run() { inTimer++; } }, 1); // finds mutable-static #inTimer
        new TreeSet<String>((a, b) -> inComparator++).add("a"); // finds mutable-static #inComparator
        STARTED.compareAndSet(false, true);
        LISTENERS.removeIf(String::isEmpty);
        LOG.write("a");
        Arrays.fill(FILLED, 1);
        Derived.inherited = 1; // finds mutable-static #inherited in $Base
        Operation.BY_NAME.get(args[0]).code.applyAsInt(1, 2);
        try { if (flag) throw new Failure(); } catch (Failure e) { e.count(); }
        copy(Path.of("a"), Path.of("b")); eachClosed(List.of(Path.of("a"))); optional(); inArray(); inTask(); awaited();
        bothBranches(flag); madeOnOneBranch(flag); fencedOnOneBranch(flag); fromFactory();
        if (flag) {
            elsewhere();
            afterNative++; // finds mutable-static #afterNative
        }
    }
}
