package cases;

import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

class Reflected {
    public static class Bean {
        public static int open = 1, behindSetter = 1;
        public static final Bean DEFAULT = new Bean();
        public int size;
        public static void setBehindSetter(int value) { behindSetter = value; }
    }

    static class Cell { volatile int value; }

    static int byField = 1; // finds mutable-static #byField
    static int byHandle = 1; // finds mutable-static #byHandle
    static int byMethod = 1; // finds mutable-static #byMethod
    static int onlyRead = 1;
    static final Cell CELL = new Cell(); // finds mutable-static #CELL
    static final AtomicIntegerFieldUpdater<Cell> VALUE = AtomicIntegerFieldUpdater.newUpdater(Cell.class, "value");
    static final VarHandle HANDLE;

    static {
        try {
            HANDLE = MethodHandles.lookup().findStaticVarHandle(Reflected.class, "byHandle", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static void named() { byMethod++; }

    static void run(String[] args) throws Exception {
        Reflected.class.getDeclaredField("byField").setInt(null, 2);
        Field read = Reflected.class.getDeclaredField("onlyRead");
        read.setAccessible(true);
        read.get(null);
        HANDLE.getAndAdd(1);
        VALUE.incrementAndGet(CELL);
        Reflected.class.getDeclaredMethod("named").invoke(null);
        Bean.class.getField(args[0]).set(Bean.DEFAULT, Bean.open);
        Bean.class.getMethod(args[0], int.class).invoke(null, 1);
    }
}
