package cases;

import java.lang.ref.*;
import java.util.*;

class Lifetimes {
    static final Cleaner CLEANER = Cleaner.create();
    static final Object ANCHOR = new Object();

    static class Buffer {
        final long address = 8;
        final long[] memory = new long[1];
        Buffer() { CLEANER.register(this, () -> {}); }
        long[] memory() { return memory; }
        int size() { return 1; }
    }

    Object field;

    static void work() {}
    static void use(Object it) {}
    static boolean isGone(Reference<?> reference) { System.gc(); return reference.get() == null; }

    static boolean neverRead() {
        Object strong = new Object(); // finds early-collection #neverRead
        var weak = new WeakReference<>(strong);
        System.gc();
        return weak.get() != null;
    }
    static void onlyNamed() {
        Object strong = new int[1]; // finds early-collection #onlyNamed
        use(new WeakReference<>(strong));
        work();
    }
    static boolean throughHelper() {
        StringBuilder strong = new StringBuilder(); // finds early-collection #throughHelper
        var weak = new WeakReference<>(strong);
        strong.append(1);
        return isGone(weak);
    }
    static boolean oneBranch(boolean keeps) {
        Object made = new Object(), strong;
        var weak = new WeakReference<>(made);
        if (keeps) strong = made; // finds early-collection #oneBranch partly
        made = null;
        return isGone(weak);
    }
    static boolean presetToNull(boolean keeps) {
        var weak = new WeakReference<>(new Object());
        Object strong = null;
        if (keeps) strong = weak.get(); // finds early-collection #presetToNull partly
        return isGone(weak);
    }
    static int weakKey() {
        String key = new String("a"); // finds early-collection #weakKey
        Map<String, String> map = new WeakHashMap<>();
        map.put(key, "b");
        return map.size();
    }
    static void cleaned() {
        Object owner = new Object(); // finds early-collection #cleaned
        CLEANER.register(owner, () -> {});
        work();
    }
    static void handle() {
        Buffer buffer = new Buffer(); // finds early-collection #handle
        use(buffer.memory());
    }
    static Object phantom() throws InterruptedException {
        var queue = new ReferenceQueue<Object>();
        Object strong = new Object(); // finds early-collection #phantom
        var reference = new PhantomReference<>(strong, queue);
        return queue.remove(1);
    }

    static boolean fenced() {
        Object strong = new Object();
        boolean isGone = isGone(new WeakReference<>(strong));
        Reference.reachabilityFence(strong);
        return isGone(new WeakReference<>(ANCHOR)) && isGone;
    }
    static void fencedInFinally() {
        Buffer buffer = new Buffer();
        try { use(buffer.memory); } finally { Reference.reachabilityFence(buffer); }
    }
    static void readLater() {
        Object strong = new Object();
        var weak = new WeakReference<>(strong);
        System.gc();
        use(weak.get() == strong);
        work();
        System.gc();
    }
    static boolean cleared() {
        Object strong = new Object();
        var weak = new WeakReference<>(strong);
        work();
        strong = null;
        return isGone(weak);
    }
    static void unwatched() { Object strong = new Object(); System.gc(); }
    static boolean noLocal() { return isGone(new WeakReference<>(new Object())); }
    static Object leavesAtOnce() { Object strong = new Object(); return new WeakReference<>(strong); }
    static boolean inStatic() { Object strong = ANCHOR; return isGone(new WeakReference<>(strong)); }
    boolean inField() { Object strong = new Object(); field = strong; return isGone(new WeakReference<>(strong)); }
    static int inList() {
        Object strong = new Object();
        List<Object> all = List.of(strong);
        isGone(new WeakReference<>(strong));
        return all.size();
    }
    static void borrowed() {
        var weak = new WeakReference<>(new Object());
        Object it = weak.get();
        if (it != null) use(it);
        isGone(weak);
    }
    static void finished() { Buffer buffer = new Buffer(); use(buffer.size()); work(); }

    static void run(String[] args) throws Exception {
        boolean flag = args.length > 1;
        neverRead(); onlyNamed(); throughHelper(); oneBranch(flag); presetToNull(flag); weakKey(); cleaned(); handle(); phantom();
        fenced(); fencedInFinally(); readLater(); cleared(); unwatched(); noLocal(); leavesAtOnce(); inStatic();
        new Lifetimes().inField(); inList(); borrowed(); finished();
    }
}
