import java.lang.ref.SoftReference;
import java.util.Random;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** Eight threads mutate a shared graph, fill the heap and recover. It needs a heap limit, such as -Xmx256m. */
public class Main {
    static final int THREADS = 8;
    static final AtomicReferenceArray<Node> GRAPH = new AtomicReferenceArray<>(20_000);
    static final AtomicInteger DAMAGED = new AtomicInteger();
    static final AtomicInteger RECOVERED = new AtomicInteger();
    static final Node[] HOARDS = new Node[THREADS];

    static final class Node {
        final int id;
        final int[] payload;
        volatile Node next;

        Node(int id, int size, Node next) {
            this.id = id;
            this.payload = new int[size];
            this.next = next;
            payload[size - 1] = ~id;
        }
    }

    public static void main(String[] arguments) throws Exception {
        SoftReference<byte[]> cache = new SoftReference<>(new byte[1 << 20]);
        runAll(Main::mutate);
        runAll(Main::hoard);
        runAll(Main::mutate);
        System.out.println(DAMAGED + " damaged, " + RECOVERED + " recovered, cache " + cache.get());
        for (int length : new int[] {Integer.MAX_VALUE, Integer.MAX_VALUE - 2}) {
            try {
                System.out.println(new long[length].length);
            } catch (OutOfMemoryError e) {
                System.out.println(e);
            }
        }
    }

    static void runAll(java.util.function.IntConsumer work) throws Exception {
        Thread[] threads = new Thread[THREADS];
        CyclicBarrier ready = new CyclicBarrier(THREADS);
        for (int i = 0; i < THREADS; i++) {
            int index = i;
            threads[i] = new Thread(() -> {
                try {
                    ready.await();
                } catch (OutOfMemoryError e) {
                    // Another thread was quicker to fill the heap.
                } catch (Exception e) {
                    throw new AssertionError(e);
                }
                work.accept(index);
            });
            threads[i].start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
    }

    static void mutate(int thread) {
        Random random = new Random(thread);
        for (int step = 0; step < 200_000; step++) {
            Node other = GRAPH.get(random.nextInt(GRAPH.length()));
            if (other != null) {
                Node next = other.next;
                if (next != null && next.payload[next.payload.length - 1] != ~next.id) {
                    DAMAGED.incrementAndGet();
                }
                other.next = new Node(step, 1 + random.nextInt(8), null);
            }
            GRAPH.set(random.nextInt(GRAPH.length()), new Node(step, 1 + random.nextInt(64), other));
        }
    }

    static void hoard(int thread) {
        try {
            while (true) {
                HOARDS[thread] = new Node(0, 1000, HOARDS[thread]);
            }
        } catch (OutOfMemoryError e) {
            HOARDS[thread] = null;
            RECOVERED.incrementAndGet();
        }
    }
}
