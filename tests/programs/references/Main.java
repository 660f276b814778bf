import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CountDownLatch;

/** Weak, soft and phantom references, cleaners and interned strings. */
public class Main {
    static Object held;

    public static void main(String[] arguments) throws Exception {
        queues();
        weakMap();
        cleaner();
        interning();
    }

    static void queues() throws Exception {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        held = new int[10];
        Reference<Object> weak = new WeakReference<>(held, queue);
        Reference<Object> phantom = new PhantomReference<>(held, queue);
        Reference<Object> cleared = new WeakReference<>(held, queue);
        Reference<Object> soft = new SoftReference<>(new int[10]);
        cleared.clear();
        System.gc();
        System.out.println((weak.get() == held) + " " + phantom.refersTo(held) + " " + phantom.get() + " " + queue.poll());
        held = null;
        System.gc();
        Reference<?> first = queue.remove();
        Reference<?> second = queue.remove();
        System.out.println(first != second && (first == weak || second == weak) && (first == phantom || second == phantom));
        System.out.println(weak.get() + " " + phantom.refersTo(null) + " " + queue.poll() + " " + (soft.get() != null));
        System.out.println(cleared.enqueue() + " " + cleared.enqueue() + " " + (queue.poll() == cleared));
    }

    static void weakMap() throws Exception {
        Map<Object, Integer> map = new WeakHashMap<>();
        Object kept = new Object();
        map.put(kept, -1);
        for (int i = 0; i < 100; i++) {
            map.put(new Object(), i);
        }
        while (map.size() > 1) {
            System.gc();
            Thread.sleep(1);
        }
        System.out.println(map.get(kept));
    }

    static void cleaner() throws Exception {
        CountDownLatch cleaned = new CountDownLatch(1);
        Cleaner.create().register(new Object(), cleaned::countDown);
        System.gc();
        cleaned.await();
        System.out.println("cleaned");
    }

    static void interning() {
        System.out.println(new StringBuilder("lit").append("eral").toString().intern() == "literal");
        System.out.println(new String(new char[] {'π', 'r'}).intern() == "πr");
        String[] kept = new String[300];
        for (int i = 0; i < kept.length; i++) {
            kept[i] = ("made " + i).intern();
        }
        Reference<String> dropped = new WeakReference<>(("dropped " + kept.length).intern());
        System.gc();
        int same = 0;
        for (int i = 0; i < kept.length; i++) {
            same += ("made " + i).intern() == kept[i] ? 1 : 0;
        }
        System.out.println(same + " " + dropped.get());
    }
}
