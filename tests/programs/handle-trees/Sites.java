import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.util.Arrays;
import java.util.List;

/** Call sites that change, and the handles that no tree has. */
final class Sites {
    static final MutableCallSite MUTABLE = new MutableCallSite(constant(String.class, "first"));
    static final VolatileCallSite VOLATILE = new VolatileCallSite(methodType(String.class));
    static final SwitchPoint POINT = new SwitchPoint();
    static final MethodHandle CURRENT = MUTABLE.dynamicInvoker(), CURRENT_VOLATILE = VOLATILE.dynamicInvoker();
    static final MethodHandle IS_VALID = POINT.guardWithTest(constant(boolean.class, true), constant(boolean.class, false));
    static final MethodHandle FORMAT, SUM, NEW_NUMBER, STORE = arrayElementSetter(Object[].class), NEW_ARRAY = arrayConstructor(long[].class);
    static final MethodHandle THROW = throwException(int.class, IllegalStateException.class);

    static {
        try {
            FORMAT = lookup().findStatic(String.class, "join", methodType(String.class, CharSequence.class, CharSequence[].class));
            MethodHandle add = lookup().findStatic(Integer.class, "sum", methodType(int.class, int.class, int.class));
            NEW_NUMBER = lookup().findConstructor(Number.class, methodType(void.class));
            SUM = iteratedLoop(null, null, add.asType(methodType(int.class, int.class, Integer.class)));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static void run() throws Throwable {
        Main.show("unset", () -> (String) CURRENT_VOLATILE.invokeExact());
        Main.show("before", () -> (String) CURRENT.invokeExact());
        MUTABLE.setTarget(constant(String.class, "second"));
        VOLATILE.setTarget(CURRENT);
        Main.show("after", () -> (String) CURRENT.invokeExact() + (String) CURRENT_VOLATILE.invokeExact());
        Main.show("wrong target", () -> { MUTABLE.setTarget(zero(int.class)); return null; });

        Thread spinner = new Thread(() -> {
            try {
                while ((boolean) IS_VALID.invokeExact()) {}
            } catch (Throwable e) {
                throw new AssertionError(e);
            }
        });
        spinner.start();
        Thread.sleep(5);
        SwitchPoint.invalidateAll(new SwitchPoint[] {POINT});
        spinner.join();
        Main.show("invalidated", POINT::hasBeenInvalidated);

        Main.show("variable arity", () -> (String) FORMAT.invoke("-", "a", new StringBuilder("b")) + FORMAT.invoke("+") + FORMAT.invoke("*", new String[] {"c", "d"}));
        Main.show("too few", () -> FORMAT.invoke());
        Main.show("inexact", () -> FORMAT.invokeExact("-", "a"));
        Main.show("iterated", () -> (long) SUM.invoke(List.of(1, 2, 39)));
        Main.show("store", () -> STORE.invoke(new String[1], 0, 1));
        Main.show("bounds", () -> STORE.invoke(new String[1], 1, "x"));
        Main.show("new array", () -> Arrays.toString((long[]) NEW_ARRAY.invokeExact(2)));
        Main.show("abstract", () -> (Number) NEW_NUMBER.invokeExact());
        Main.show("throw", () -> (int) THROW.invokeExact(new IllegalStateException()));
        Main.show("throw null", () -> (int) THROW.invoke(null));
        Main.show("spread", () -> spreadInvoker(methodType(String.class, String.class, String.class), 0).invoke(FORMAT, new Object[] {"-", "z"}));
        try {
            FORMAT.invoke((Object) 1, "a");
        } catch (ClassCastException e) {
            System.out.println(e.getMessage());
        }
    }
}
