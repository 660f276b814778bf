import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.lang.invoke.VarHandle.AccessMode;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Variable handles as method handles, with exact behaviour, and adapted. */
final class Variables {
    static final class Cell {
        static long total = 5;
        int count = 1;
        String name = "first";
        final double fixed = Math.sqrt(4);
    }

    static final VarHandle COUNT, NAME, FIXED, TOTAL, EXACT, AS_TEXT, SECOND = insertCoordinates(arrayElementVarHandle(int[].class), 1, 1);
    static final MethodHandle ADD, PARSE, PRINT;

    static {
        try {
            COUNT = lookup().findVarHandle(Cell.class, "count", int.class);
            NAME = lookup().findVarHandle(Cell.class, "name", String.class);
            FIXED = lookup().findVarHandle(Cell.class, "fixed", double.class);
            TOTAL = lookup().findStaticVarHandle(Cell.class, "total", long.class);
            PARSE = lookup().findStatic(Integer.class, "parseInt", methodType(int.class, String.class));
            PRINT = lookup().findStatic(Integer.class, "toString", methodType(String.class, int.class));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
        EXACT = COUNT.withInvokeExactBehavior();
        AS_TEXT = filterValue(COUNT, PARSE, PRINT);
        ADD = COUNT.toMethodHandle(AccessMode.GET_AND_ADD);
    }

    static void everyMode(VarHandle handle, Object value, Object... coordinates) {
        StringBuilder line = new StringBuilder(handle.toString());
        for (AccessMode mode : AccessMode.values()) {
            MethodHandle access = handle.toMethodHandle(mode);
            List<Object> arguments = new ArrayList<>(List.of(coordinates));
            while (arguments.size() < access.type().parameterCount()) {
                arguments.add(value);
            }
            String outcome = Main.outcome(() -> access.invokeWithArguments(arguments));
            // A weak exchange may fail for no reason.
            line.append(handle.isAccessModeSupported(mode) ? " +" : " -").append(mode.name().startsWith("WEAK") ? "" : outcome.replace("portedOperationException", ""));
        }
        System.out.println(line);
    }

    static void run() throws Throwable {
        Cell cell = new Cell();
        int[] numbers = {10, 20, 30};
        everyMode(COUNT, 3, cell);
        everyMode(NAME, "next", cell);
        everyMode(FIXED, 1.5, cell);
        everyMode(TOTAL, 7L);
        everyMode(SECOND, 6, numbers);
        everyMode(AS_TEXT, "12", cell);
        everyMode(byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN), (short) 258, new byte[4], 1);
        everyMode(dropCoordinates(permuteCoordinates(arrayElementVarHandle(int[].class), List.of(int.class, int[].class), 1, 0), 0, String.class), 2, "", 2, numbers);
        everyMode(filterCoordinates(arrayElementVarHandle(int[].class), 1, PARSE), 9, numbers, "0");
        MemorySegment segment = MemorySegment.ofArray(new long[2]);
        everyMode(ValueLayout.JAVA_SHORT_UNALIGNED.varHandle(), (short) 3, segment, 1L);
        everyMode(MemoryLayout.sequenceLayout(4, ValueLayout.JAVA_INT).varHandle(MemoryLayout.PathElement.sequenceElement()), 5, segment, 0L, 2L);
        segment.set(ValueLayout.JAVA_LONG.withOrder(ByteOrder.BIG_ENDIAN), 8, 7);
        Main.show("segment", () -> segment.get(ValueLayout.JAVA_BYTE, 15) + " " + (double) ValueLayout.JAVA_INT.varHandle().get(segment, 0));
        Main.show("segment without offset", () -> ValueLayout.JAVA_INT.varHandle().get(segment));
        Main.show("segment unaligned", () -> ValueLayout.JAVA_INT_UNALIGNED.varHandle().getVolatile(segment, 0L));

        Main.show("constant", () -> (int) ADD.invokeExact(cell, 40) + " " + cell.count);
        Main.show("adapted", () -> (String) AS_TEXT.getAndAdd(cell, "2") + " " + (long) SECOND.getAndSet(numbers, (short) 4) + Arrays.toString(numbers));
        Main.show("adapted wrongly", () -> AS_TEXT.getAndAdd(cell, 2));
        Main.show("exact", () -> (int) EXACT.get(cell) + " " + EXACT.hasInvokeExactBehavior() + " " + (long) EXACT.withInvokeBehavior().get(cell));
        try {
            EXACT.set(cell, (short) 1);
        } catch (RuntimeException e) {
            System.out.println(e);
        }
        Main.show("invoker", () -> varHandleInvoker(AccessMode.GET, methodType(long.class, Cell.class)).invoke(COUNT, cell));
        Main.show("exact invoker", () -> varHandleExactInvoker(AccessMode.GET, methodType(long.class, Cell.class)).invoke(COUNT, cell));
        Main.show("found", () -> lookup().findVirtual(VarHandle.class, "getVolatile", methodType(String.class, Cell.class)).invoke(NAME, cell));
    }
}
