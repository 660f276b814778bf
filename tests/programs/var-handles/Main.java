import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** Constant VarHandles: every kind of variable, every family of access modes, and their failures. */
public class Main {
    interface Probe {
        Object get() throws Throwable;
    }

    static void show(String label, Probe probe) {
        Object result;
        try {
            result = probe.get();
        } catch (Throwable e) {
            result = e.getClass().getName();
        }
        System.out.println(label + ": " + Arrays.deepToString(new Object[] {result}));
    }

    static final VarHandle FLAG, BYTE, CHAR, SHORT, INT, LONG, FLOAT, DOUBLE, TEXT, FIXED, TOTAL, SHARED;
    static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
    static final VarHandle OBJECTS = MethodHandles.arrayElementVarHandle(Object[].class);
    static final VarHandle BIG_INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle LITTLE_LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle BUFFER_SHORTS = MethodHandles.byteBufferViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            FLAG = lookup.findVarHandle(Cell.class, "flag", boolean.class);
            BYTE = lookup.findVarHandle(Cell.class, "b", byte.class);
            CHAR = lookup.findVarHandle(Cell.class, "c", char.class);
            SHORT = lookup.findVarHandle(Cell.class, "s", short.class);
            INT = lookup.findVarHandle(Cell.class, "i", int.class);
            LONG = lookup.findVarHandle(Cell.class, "l", long.class);
            FLOAT = lookup.findVarHandle(Cell.class, "f", float.class);
            DOUBLE = lookup.findVarHandle(Cell.class, "d", double.class);
            TEXT = lookup.findVarHandle(Cell.class, "text", String.class);
            FIXED = lookup.findVarHandle(Cell.class, "fixed", int.class);
            TOTAL = lookup.findStaticVarHandle(Main.class, "total", long.class);
            SHARED = lookup.findStaticVarHandle(Main.class, "shared", Object.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    static long total;
    static Object shared;

    static class Cell {
        boolean flag;
        byte b;
        char c = 'a';
        short s;
        int i;
        volatile long l;
        float f;
        double d;
        private String text;
        final int fixed = Integer.parseInt("9");
    }

    public static void main(String[] args) throws InterruptedException {
        accessModes();
        types();
        statics();
        arrays();
        views();
        failures();
        contention();
    }

    static void accessModes() {
        var cell = new Cell();
        INT.set(cell, 1);
        show("plain", () -> (int) INT.get(cell));
        INT.setOpaque(cell, 2);
        show("opaque", () -> (int) INT.getOpaque(cell));
        INT.setRelease(cell, 3);
        show("acquire", () -> (int) INT.getAcquire(cell));
        INT.setVolatile(cell, 4);
        VarHandle.fullFence();
        show("volatile", () -> (int) INT.getVolatile(cell));
        show("compareAndSet", () -> List.of(INT.compareAndSet(cell, 0, 5), INT.compareAndSet(cell, 4, 5), cell.i));
        show("compareAndExchange", () -> List.of(
                (int) INT.compareAndExchange(cell, 0, 6), (int) INT.compareAndExchangeRelease(cell, 5, 6), cell.i));
        while (!INT.weakCompareAndSetPlain(cell, 6, 7)) {}
        show("getAndSet", () -> List.of((int) INT.getAndSet(cell, 8), (int) INT.getAndAddAcquire(cell, 4), cell.i));
        show("bitwise", () -> List.of((int) INT.getAndBitwiseOr(cell, 3), (int) INT.getAndBitwiseAnd(cell, 6),
                (int) INT.getAndBitwiseXor(cell, -1), cell.i));
    }

    static void types() {
        var cell = new Cell();
        show("boolean", () -> List.of(FLAG.compareAndSet(cell, false, true), (boolean) FLAG.getAndBitwiseXor(cell, true)));
        show("byte", () -> List.of((byte) BYTE.getAndAdd(cell, (byte) -1), BYTE.compareAndSet(cell, (byte) -1, (byte) -128)));
        show("char", () -> (char) CHAR.getAndSet(cell, '\uffff'));
        show("short", () -> (short) SHORT.getAndAdd(cell, Short.MIN_VALUE));
        show("neighbours are intact", () -> List.of(cell.flag, cell.b, (int) cell.c, cell.s, cell.i));
        show("long", () -> List.of((long) LONG.getAndAdd(cell, 1L << 40), cell.l));
        show("float, by its bits", () -> List.of(FLOAT.compareAndSet(cell, -0f, 1f), FLOAT.compareAndSet(cell, 0f, Float.NaN),
                FLOAT.compareAndSet(cell, Float.NaN, 2f), cell.f));
        show("double", () -> List.of((double) DOUBLE.getAndAdd(cell, 0.25), cell.d));
        show("reference, by identity", () -> List.of(TEXT.compareAndSet(cell, null, "a"),
                TEXT.compareAndSet(cell, new String("a"), "b"), (String) TEXT.getAndSet(cell, "c"), cell.text));
        INT.set(cell, 'x');
        LONG.set(cell, Integer.valueOf(5));
        show("conversions", () -> List.of((double) INT.get(cell), INT.get(cell), (Number) LONG.get(cell)));
        show("final", () -> (int) FIXED.get(cell));
        show("description", () -> List.of(TEXT.varType(), TEXT.coordinateTypes(), INTS.coordinateTypes()));
    }

    static void statics() {
        show("static long", () -> List.of((long) TOTAL.getAndAdd(5L), TOTAL.compareAndSet(5L, 6L), total));
        // Only the handle ever writes this field, so an analysis must not take it for null.
        SHARED.setRelease(new StringBuilder("shared"));
        show("static reference", () -> shared.toString());
    }

    static void arrays() {
        int[] ints = {1, 2, 3};
        Object[] strings = new String[2];
        show("int[]", () -> new Object[] {(int) INTS.getAndAdd(ints, 1, 10), INTS.compareAndSet(ints, 2, 3, 4), ints});
        show("Object[]", () -> new Object[] {OBJECTS.compareAndSet(strings, 1, null, "x"), strings});
        show("out of bounds", () -> (int) INTS.getVolatile(ints, 3));
        show("negative index", () -> (int) INTS.get(ints, -1));
        show("wrong element", () -> OBJECTS.getAndSet(strings, 0, 1));
    }

    static void views() {
        byte[] bytes = new byte[11];
        BIG_INTS.set(bytes, 1, 0x010203f4);
        show("bytes", () -> new Object[] {bytes, Long.toHexString((long) LITTLE_LONGS.get(bytes, 1))});
        show("past the end", () -> (long) LITTLE_LONGS.get(bytes, 4));
        show("buffer", () -> (short) BUFFER_SHORTS.get(ByteBuffer.wrap(bytes), 3));
    }

    static void failures() {
        var cell = new Cell();
        show("null receiver", () -> (int) INT.get((Cell) null));
        show("wrong receiver", () -> (int) INT.get((Object) "text"));
        show("wrong value", () -> TEXT.getAndSet(cell, (Object) 1));
        show("narrowing", () -> (int) LONG.get(cell));
        show("missing coordinate", () -> (int) INT.get());
        show("write to a final", () -> (int) FIXED.getAndSet(cell, 1));
        show("add to a reference", () -> TEXT.getAndAdd(cell, "x"));
        show("absent field", () -> MethodHandles.lookup().findVarHandle(Cell.class, "absent", int.class));
    }

    static void contention() throws InterruptedException {
        var cell = new Cell();
        Thread[] threads = new Thread[4];
        Arrays.setAll(threads, _ -> Thread.ofPlatform().start(() -> {
            for (int step = 0; step < 25_001; step++) {
                BYTE.getAndAdd(cell, (byte) 1);
                SHORT.getAndAdd(cell, (short) 1);
                INT.getAndAdd(cell, 1);
                DOUBLE.getAndAdd(cell, 0.5);
            }
        }));
        for (Thread thread : threads) {
            thread.join();
        }
        show("contended", () -> List.of(cell.b, cell.s, cell.i, cell.d));
    }
}
