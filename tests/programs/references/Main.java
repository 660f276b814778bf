import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.WeakHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Reference objects in a 64 MiB heap. Referents are held in a static field, whose lifetime is exact. */
public class Main {
    static final long PATIENCE_MILLIS = 20_000;

    static Object held;

    public static void main(String[] args) throws InterruptedException {
        weak();
        byHand();
        chains();
        soft();
        phantom();
        many();
        weakHashMap();
        cleaner();
    }

    static void show(String label, Object... values) {
        System.out.println(label + ": " + Arrays.toString(values));
    }

    static void dropAndCollect() {
        held = null;
        System.gc();
    }

    static void weak() throws InterruptedException {
        var queue = new ReferenceQueue<Object>();
        held = new StringBuilder("referent");
        var first = new WeakReference<>(held, queue);
        var second = new WeakReference<>(held);
        var literal = new WeakReference<>("literal");
        System.gc();
        show("weak, held", first.get() == held, second.refersTo(held), queue.poll());
        dropAndCollect();
        show("weak, dropped", first.get(), second.refersTo(null), queue.remove(PATIENCE_MILLIS) == first, queue.poll());
        show("weak, to a literal", literal.get());
    }

    static void byHand() throws InterruptedException {
        var queue = new ReferenceQueue<Object>();
        held = new Object();
        var cleared = new WeakReference<>(held, queue);
        var enqueued = new WeakReference<>(held, queue);
        cleared.clear();
        show("enqueue", enqueued.enqueue(), enqueued.enqueue(), enqueued.get(), queue.poll() == enqueued);
        show("enqueue without a queue", new WeakReference<>(held).enqueue());
        dropAndCollect();
        show("a cleared reference is not enqueued", cleared.get(), queue.remove(20));
    }

    static void chains() {
        held = new Object[] {new Object(), null};
        ((Object[]) held)[1] = held;
        var cycle = new WeakReference<>(held);
        var member = new WeakReference<>(((Object[]) held)[0]);
        dropAndCollect();
        show("a cycle and its member", cycle.get(), member.get());

        held = new Object();
        var inner = new WeakReference<>(held);
        held = new WeakReference<>(held);
        var outer = new WeakReference<>(held);
        System.gc();
        show("a reference to a reference", outer.get() == held, inner.get());
    }

    static void soft() throws InterruptedException {
        var queue = new ReferenceQueue<Object>();
        held = new byte[1000];
        var soft = new SoftReference<>(held, queue);
        var weak = new WeakReference<>(held);
        dropAndCollect();
        show("soft, with room", !soft.refersTo(null), !weak.refersTo(null));

        List<SoftReference<byte[]>> cache = new ArrayList<>();
        for (int i = 0; i < 1000; i++) {
            cache.add(new SoftReference<>(new byte[200_000]));
        }
        show("a soft cache thrice the heap's size", cache.stream().anyMatch(entry -> entry.refersTo(null)));

        try {
            while (true) {
                held = new Object[] {held, new byte[200_000]};
            }
        } catch (OutOfMemoryError e) {
            held = null;
        }
        show("soft, after running out", soft.get(), weak.get(), queue.remove(PATIENCE_MILLIS) == soft);
    }

    static void phantom() throws InterruptedException {
        var queue = new ReferenceQueue<Object>();
        held = new Object();
        var phantom = new PhantomReference<>(held, queue);
        System.gc();
        show("phantom, held", phantom.get(), phantom.refersTo(held), queue.poll());
        dropAndCollect();
        show("phantom, dropped", queue.remove(PATIENCE_MILLIS) == phantom, phantom.refersTo(null));
    }

    static final class Numbered extends WeakReference<int[]> {
        final int number;

        Numbered(int[] referent, ReferenceQueue<int[]> queue) {
            super(referent, queue);
            number = referent[0];
        }
    }

    /** Garbage between the references makes young collections move and clear them too. */
    static void many() throws InterruptedException {
        var queue = new ReferenceQueue<int[]>();
        List<Numbered> references = new ArrayList<>();
        List<int[]> kept = new ArrayList<>();
        for (int i = 0; i < 9000; i++) {
            int[] referent = {i};
            references.add(new Numbered(referent, queue));
            if (i % 3 == 0) {
                kept.add(referent);
            }
            held = new byte[10_000];
        }
        dropAndCollect();
        long sum = 0;
        for (int i = kept.size(); i < references.size(); i++) {
            sum += ((Numbered) queue.remove(PATIENCE_MILLIS)).number;
        }
        show("many", sum, queue.poll(), kept.stream().allMatch(array -> references.get(array[0]).get() == array));
    }

    static void weakHashMap() throws InterruptedException {
        var map = new WeakHashMap<Object, Integer>();
        Object kept = new Object();
        map.put(kept, -1);
        for (int i = 0; i < 100; i++) {
            map.put(new Object(), i);
        }
        System.gc();
        for (int waited = 0; map.size() > 1 && waited < PATIENCE_MILLIS; waited++) {
            Thread.sleep(1);
        }
        show("WeakHashMap", new TreeSet<>(map.values()), map.get(kept));
    }

    static void cleaner() throws InterruptedException {
        Cleaner cleaner = Cleaner.create();
        var runs = new AtomicInteger();
        var cleaned = new CountDownLatch(1);
        held = new Object();
        Cleaner.Cleanable early = cleaner.register(held, runs::incrementAndGet);
        cleaner.register(held, cleaned::countDown);
        early.clean();
        early.clean();
        System.gc();
        show("Cleaner, held", runs, cleaned.getCount());
        dropAndCollect();
        show("Cleaner, dropped", cleaned.await(PATIENCE_MILLIS, TimeUnit.MILLISECONDS), runs);
        Reference.reachabilityFence(cleaner);
    }
}
