// Finalizers run once, after weak references are cleared and before phantom ones are.
import java.io.*;
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;

@SuppressWarnings("removal")
public class Main {
    static final BlockingQueue<String> LOG = new LinkedBlockingQueue<>();
    static volatile Object revived;

    static class Base implements Cloneable {
        String name;
        Base(String name) { this.name = new String(name); }
        Base() { this("delegated"); }
        Base copy() throws Exception { Base copy = (Base) clone(); copy.name = "clone"; return copy; }
        @Override protected void finalize() { LOG.add(name); }
    }

    static class Derived extends Base {
        Derived() { super("derived"); }
        @Override protected void finalize() { name += " on " + Thread.currentThread().getName(); super.finalize(); throw new IllegalStateException(); }
    }

    static class Silenced extends Base {
        @Override protected void finalize() {}
    }

    static class Failing extends Base {
        Failing() { super("half made"); throw new IllegalArgumentException(); }
    }

    static class Phoenix extends Base {
        Phoenix() { super("phoenix"); }
        @Override protected void finalize() { revived = this; super.finalize(); }
    }

    static class Stored implements Serializable {
        @Override protected void finalize() { LOG.add("stored"); }
    }

    static class Inheriting extends Base implements Serializable {}

    static void copyThroughStream() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream output = new ObjectOutputStream(bytes)) { output.writeObject(new Object[] {new Stored(), new Inheriting()}); }
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    static void report(int count) throws InterruptedException {
        List<String> names = new ArrayList<>();
        while (names.size() < count) {
            System.gc();
            System.runFinalization();
            String name = LOG.poll(20, TimeUnit.MILLISECONDS);
            if (name != null) names.add(name.replace("Secondary f", "F"));
        }
        Collections.sort(names);
        System.out.println(names);
    }

    static void makeGarbage() throws Exception {
        new Silenced();
        new Base().copy();
        new Derived();
        Base.class.getDeclaredConstructor(String.class).newInstance("reflective");
        try { new Failing(); } catch (IllegalArgumentException expected) { }
    }

    static Reference<?>[] watchPhoenix(ReferenceQueue<Object> queue) {
        Phoenix phoenix = new Phoenix();
        return new Reference<?>[] {new WeakReference<>(phoenix), new PhantomReference<>(phoenix, queue)};
    }

    static void registerCleanup(Cleaner cleaner) { cleaner.register(new Object(), () -> LOG.add("cleaned")); }

    static volatile byte[] churn;

    public static void main(String[] args) throws Exception {
        Base kept = new Base("kept");
        makeGarbage();
        report(5);
        copyThroughStream();
        report(4);

        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Reference<?>[] references = watchPhoenix(queue);
        report(1);
        System.gc();
        System.out.println("weak cleared " + references[0].refersTo(null) + ", phantom " + references[1].refersTo(null) + ", " + ((Base) revived).name);
        revived = null;
        while (queue.remove(20) == null) System.gc();
        System.out.println("finalized again " + !LOG.isEmpty() + ", phantom " + references[1].refersTo(null));

        registerCleanup(Cleaner.create());
        report(1);

        new Base("without System.gc");
        while (LOG.isEmpty()) churn = new byte[20_000];
        System.out.println(LOG.poll() + ", " + kept.name);
        Reference.reachabilityFence(kept);
    }
}
