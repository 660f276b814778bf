import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** Eight threads mutate one graph in a 256 MiB heap, exhaust the heap, and carry on. */
public class Main {
    static final int THREADS = 8;
    static final int NODES = 20_000;
    static final int EDGES = 3;
    static final int STEPS = 40_000;
    static final long MIB = 1 << 20;

    /** A value whose contents follow from its seed, so that damage shows. */
    record Payload(int seed, int[] numbers, String text) {
        Payload(int seed) {
            this(seed, new int[seed % 40], "payload " + seed);
            Arrays.fill(numbers, seed);
        }

        void verify() {
            require(numbers.length == seed % 40 && text.equals("payload " + seed), "a payload changed");
            for (int number : numbers) {
                require(number == seed, "an array changed");
            }
        }
    }

    record Edge(Node target, int targetId) {}

    static final class Node {
        final int id;
        final int hash = System.identityHashCode(this);
        final Edge[] edges = new Edge[EDGES];
        Payload payload;
        long visits;

        Node(int id) {
            this.id = id;
            payload = new Payload(id);
        }
    }

    record Ballast(Ballast next, byte[] bytes) {}

    static final Node[] graph = new Node[NODES];
    static byte[] spare;

    public static void main(String[] args) throws InterruptedException {
        long limit = Runtime.getRuntime().maxMemory();
        System.out.println("limit is near 256 MiB: " + (limit > 200 * MIB && limit <= 256 * MIB));
        Arrays.setAll(graph, Node::new);
        onAllThreads(Main::mutate);
        verify("mutated");

        long filled = fillHeap(20_000);
        System.out.println("one thread used most of the heap: " + (filled > 128 * MIB && filled < 256 * MIB));
        verify("after one thread ran out");

        onAllThreads(thread -> fillHeap(20_000 + 10_000 * thread));
        verify("after every thread ran out");

        try {
            spare = new byte[(int) (300 * MIB)];
            System.out.println("an array beyond the limit was allocated");
        } catch (OutOfMemoryError e) {
            System.out.println("an array beyond the limit: " + e);
        }
        spare = new byte[(int) (64 * MIB)];
        onAllThreads(thread -> mutate(THREADS + thread));
        verify("recovered, with " + spare.length + " bytes to spare");
    }

    static void require(boolean condition, String fault) {
        if (!condition) {
            throw new AssertionError(fault);
        }
    }

    /** The threads start and end together, since a full heap may fail any allocation of any thread. */
    static void onAllThreads(IntConsumer work) throws InterruptedException {
        var arrivals = new AtomicInteger();
        Thread[] threads = new Thread[THREADS];
        for (int i = 0; i < THREADS; i++) {
            int index = i;
            Thread thread = new Thread(() -> {
                meet(arrivals, THREADS + 1);
                work.accept(index);
                meet(arrivals, 2 * THREADS + 1);
            });
            thread.setUncaughtExceptionHandler((_, e) -> {
                System.out.println("a thread failed: " + e);
                System.exit(1);
            });
            threads[i] = thread;
            thread.start();
        }
        meet(arrivals, THREADS + 1);
        for (Thread thread : threads) {
            thread.join();
        }
    }

    /** A barrier that allocates nothing. */
    static void meet(AtomicInteger arrivals, int expected) {
        synchronized (arrivals) {
            arrivals.incrementAndGet();
            arrivals.notifyAll();
            while (arrivals.get() < expected) {
                try {
                    arrivals.wait();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            }
        }
    }

    /** Stores young objects into old nodes, and checks what other threads stored there. */
    static void mutate(int seed) {
        var random = new Random(seed);
        for (int step = 0; step < STEPS; step++) {
            Node node = graph[random.nextInt(NODES)];
            Node target = graph[random.nextInt(NODES)];
            Payload replaced;
            synchronized (node) {
                replaced = node.payload;
                node.payload = new Payload(random.nextInt(1_000_000));
                node.edges[random.nextInt(EDGES)] = new Edge(target, target.id);
                node.visits += target.id;
            }
            replaced.verify();
        }
    }

    /** Returns how many bytes it held when the heap ran out. */
    static long fillHeap(int pieceSize) {
        Ballast ballast = null;
        try {
            while (true) {
                ballast = new Ballast(ballast, new byte[pieceSize]);
            }
        } catch (OutOfMemoryError e) {
            long bytes = 0;
            for (; ballast != null; ballast = ballast.next()) {
                bytes += ballast.bytes().length;
            }
            return bytes;
        }
    }

    /** Which thread wrote last varies, but the sums that this prints do not. */
    static void verify(String stage) {
        long checksum = 0;
        int edges = 0;
        for (Node node : graph) {
            require(node.hash == System.identityHashCode(node), "an identity hash changed");
            node.payload.verify();
            for (Edge edge : node.edges) {
                if (edge != null) {
                    require(edge.target() == graph[edge.targetId()], "an edge leads astray");
                    edges++;
                }
            }
            checksum = checksum * 31 + node.visits;
        }
        System.out.println(stage + ": " + edges + " edges, checksum " + checksum);
    }
}
