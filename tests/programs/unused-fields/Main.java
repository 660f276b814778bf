import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;

/** Fields that nobody reads lie among fields that are reached by their offsets, and must not disturb those. */
public class Main {
    static class Base implements Cloneable {
        long unread1 = 1, unread2 = 2;
        byte small = 3;
        Object alwaysNull = null;
        volatile long counter = 4;
        int unread3 = 5;
        char letter = 'a';

        Base copy() throws CloneNotSupportedException {
            return (Base) clone();
        }
    }

    static class Derived extends Base {
        double unread4 = 6;
        long wide = 7;
        volatile String text = "first";
        short unread5 = 8;
        int handled = 9;
        Object keeper;
        boolean flag = true;
        private float reflected = 1.5f;

        @Override
        public String toString() {
            return small + " " + alwaysNull + " " + counter + " " + letter + " " + wide + " " + text + " " + handled + " " + flag;
        }
    }

    static final Derived EARLY = new Derived();

    public static void main(String[] arguments) throws Exception {
        var counter = AtomicLongFieldUpdater.newUpdater(Base.class, "counter");
        var text = AtomicReferenceFieldUpdater.newUpdater(Derived.class, String.class, "text");
        VarHandle handled = MethodHandles.lookup().findVarHandle(Derived.class, "handled", int.class);
        for (Derived object : new Derived[] {EARLY, new Derived(), (Derived) EARLY.copy()}) {
            System.out.println(object);
            object.unread1 = object.unread2 = object.unread3 = object.unread5 = -1;
            object.unread4 = -1;
            object.small = (byte) ~arguments.length;
            object.letter++;
            object.wide = Long.MIN_VALUE + arguments.length;
            object.flag = arguments.length > 0;
            counter.addAndGet(object, -5);
            text.set(object, "second" + arguments.length);
            handled.getAndAdd(object, 1 << 30);
            Derived.class.getDeclaredField("reflected").setFloat(object, -2.25f);
            var kept = new WeakReference<>(keep(object));
            System.gc();
            System.out.println(object + " / " + object.copy());
            System.out.println(Derived.class.getDeclaredField("reflected").get(object) + " " + (kept.get() != null));
        }
    }

    static Object keep(Derived object) {
        Object value = new StringBuilder();
        object.keeper = value;
        return value;
    }
}
