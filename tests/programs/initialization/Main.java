/** When classes are initialized, and what cycles and failures show, whether or not the builder runs them early. */
public class Main {
    static int log(String event, int value) {
        System.out.println(event);
        return value;
    }

    static {
        log("Main", 0);
    }

    /** The launcher also accepts an instance method, without parameters. */
    void main() throws InterruptedException {
        order();
        passiveUses();
        cycles();
        failures();
        sharedState();
        threads();
    }

    Main() {
        log("Main's constructor", 0);
    }

    interface WithDefault {
        int FIELD = log("WithDefault", 1);

        default void method() {}
    }

    interface WithoutDefault extends WithDefault {
        int OTHER = log("WithoutDefault", 2);
    }

    static class Base {
        static int inherited = log("Base", 3);
        int field = log("Base's field", 4);

        Base() {
            describe();
        }

        void describe() {}
    }

    static class Derived extends Base implements WithoutDefault {
        static int own = log("Derived", 5);
        final int field = log("Derived's field", 6);

        Derived(int argument) {}

        @Override
        void describe() {
            System.out.println("during construction: " + field);
        }
    }

    static class Written {
        static int field = log("Written", 7);
    }

    static class Called {
        static {
            log("Called", 0);
        }

        static void method(int argument) {}
    }

    interface Functional {
        int FIELD = log("Functional", 8);

        void run();

        default void extra() {}
    }

    static class Referenced {
        static {
            log("Referenced", 0);
        }

        static void run() {}
    }

    static void order() {
        new Derived(log("the constructor's argument", 0)).describe();
        System.out.println(WithoutDefault.OTHER);
        Written.field = log("the stored value", 9);
        System.out.println(Written.field);
        Called.method(log("the method's argument", 0));
        Functional reference = Referenced::run;
        log("the reference exists", 0);
        reference.run();
    }

    static class Parent {
        static int inherited = log("Parent", 1);

        static void method() {}
    }

    static class Untouched extends Parent {
        static final int CONSTANT = 42;

        static {
            log("Untouched", 0);
        }
    }

    interface Root {
        int FIELD = log("Root", 1);

        default void method() {}
    }

    interface Leaf extends Root {
        int OTHER = log("Leaf", 2);
    }

    static void passiveUses() {
        Object array = new Untouched[1][1];
        System.out.println(Untouched.CONSTANT + " " + (array instanceof Untouched) + " " + Untouched.class.getName());
        System.out.println(Untouched.inherited);
        Untouched.method();
        System.out.println(Leaf.OTHER);
    }

    /** These have no effects, so only the cycle stops the builder from running them in any order. */
    static class Chicken {
        static final int VALUE = Egg.VALUE + 1;
    }

    static class Egg {
        static final int VALUE = Chicken.VALUE + 10;
    }

    static class Left {
        static final int VALUE = Right.VALUE + 1;
    }

    static class Right {
        static final int VALUE = Left.VALUE + 10;
    }

    static class Super {
        static final Sub INSTANCE = new Sub();
    }

    static class Sub extends Super {
        static final String NAME = String.valueOf("sub");
        final String seen = NAME;
    }

    static class Forward {
        static final int EARLY = readLate();
        static final Integer LATE = 5;

        static int readLate() {
            return LATE == null ? -1 : LATE;
        }
    }

    static void cycles() {
        System.out.println(Chicken.VALUE + " " + Egg.VALUE);
        System.out.println(Right.VALUE + " " + Left.VALUE);
        System.out.println(Sub.NAME + " " + Super.INSTANCE.seen);
        System.out.println(Forward.EARLY + " " + Forward.readLate());
    }

    static class Divides {
        static int zero;
        static int field = 1 / zero;
    }

    static class ThrowsError {
        static int field = fail();

        static int fail() {
            throw new AssertionError("not wrapped");
        }
    }

    static class BrokenParent {
        static int field = (new int[0])[0];
    }

    static class Orphan extends BrokenParent {
        static int own = log("Orphan", 0);
    }

    static class Recovers {
        static int field;

        static {
            try {
                field = Divides.field;
            } catch (NoClassDefFoundError e) {
                field = -1;
            }
        }
    }

    static void attempt(Runnable use) {
        try {
            use.run();
            System.out.println("initialized");
        } catch (Error e) {
            Throwable cause = e.getCause();
            System.out.println(e + ", caused by " + (cause == null ? null : cause.getClass().getName()));
        }
    }

    static void failures() {
        for (int round = 0; round < 2; round++) {
            attempt(() -> Divides.field++);
            attempt(() -> ThrowsError.field++);
            attempt(Orphan::new);
            attempt(BrokenParent::new);
        }
        System.out.println(Recovers.field);
    }

    static class Counter {
        static int count;
        static final int[] CELL = {1};
    }

    static class ReadsCounter {
        static final int SEEN = Counter.count;
    }

    static class ReadsCell {
        static final int SEEN = Counter.CELL[0];
    }

    static class Increments {
        static final int TICKET = ++Counter.count;
    }

    static class Table {
        static final long[] SQUARES = new long[100];
        static final Object ALIAS = SQUARES;
        static final String NAME = "table";

        static {
            for (int i = 0; i < SQUARES.length; i++) {
                SQUARES[i] = (long) i * i;
            }
        }
    }

    static void sharedState() {
        System.out.println(Counter.count);
        Counter.count = 20;
        Counter.CELL[0] = 30;
        System.out.println(ReadsCounter.SEEN + " " + ReadsCell.SEEN + " " + Increments.TICKET + " " + Counter.count);
        Table.SQUARES[99]++;
        System.out.println(((long[]) Table.ALIAS)[99] + " " + (Table.NAME == new String("table").intern()));
    }

    static volatile Thread reader;
    static volatile int seenByReader;

    static class Slow {
        static int field = 1;

        static {
            reader.start();
            try {
                reader.join(50);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            field = 2;
        }
    }

    /** A second thread waits until the first has finished the initializer. */
    static void threads() throws InterruptedException {
        reader = new Thread(() -> seenByReader = Slow.field);
        System.out.println(Slow.field);
        reader.join();
        System.out.println(seenByReader);
    }
}
