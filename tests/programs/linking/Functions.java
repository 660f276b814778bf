import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.io.*;
import java.lang.invoke.*;
import java.lang.runtime.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.*;

/** The JDK's bootstrap methods and wrappers, called as ordinary methods at run time. */
final class Functions {
    record Point(int x, String label) {}

    public interface Measure {
        long of(String text);
    }

    static void fail() throws IOException {
        throw new IOException();
    }

    @SuppressWarnings("unchecked")
    static void run() throws Throwable {
        Lookup lookup = lookup();
        MethodHandle length = lookup.findVirtual(String.class, "length", methodType(int.class));
        MethodHandle compare = lookup.findVirtual(String.class, "compareTo", methodType(int.class, String.class));
        MethodHandle fail = lookup.findStatic(Functions.class, "fail", methodType(void.class));
        MethodHandle create = lookup.findConstructor(Point.class, methodType(void.class, int.class, String.class));

        CallSite site = LambdaMetafactory.metafactory(lookup, "apply", methodType(Function.class), MethodType.genericMethodType(1),
                length, methodType(Integer.class, String.class));
        Function<Object, Integer> function = (Function<Object, Integer>) site.getTarget().invokeExact();
        Main.show("function", () -> function.andThen(n -> n * 2).apply("four") + " " + (function == site.getTarget().invoke()));
        Main.show("wrong argument", () -> function.apply(4));
        Main.show("serializable", () -> function instanceof Serializable);
        Main.show("captures", () -> ((Supplier<Point>) LambdaMetafactory.metafactory(lookup, "get",
                methodType(Supplier.class, int.class, String.class), methodType(Object.class), create, methodType(Point.class))
                .getTarget().invokeExact(3, "p")).get());
        Main.show("mismatch", () -> LambdaMetafactory.metafactory(lookup, "run", methodType(Runnable.class), methodType(void.class),
                length, methodType(void.class)));
        Comparator<String> comparator = (Comparator<String>) LambdaMetafactory.altMetafactory(lookup, "compare", methodType(Comparator.class),
                methodType(int.class, Object.class, Object.class), compare, compare.type(), LambdaMetafactory.FLAG_SERIALIZABLE).getTarget().invoke();
        Main.show("comparator", () -> comparator.reversed().compare("a", "c") + " " + (comparator instanceof Serializable) + " " + comparator.equals(comparator));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(comparator);
        Main.show("serialized", () -> Arrays.hashCode(bytes.toByteArray()));

        Measure measure = MethodHandleProxies.asInterfaceInstance(Measure.class, length);
        Main.show("wrapper", () -> measure.of("three") + " " + MethodHandleProxies.wrapperInstanceType(measure) + " "
                + (MethodHandleProxies.wrapperInstanceTarget(measure) == length) + " " + MethodHandleProxies.isWrapperInstance(function));
        Main.show("declared", () -> MethodHandleProxies.asInterfaceInstance(Callable.class, fail).call());
        Main.show("undeclared", () -> MethodHandleProxies.asInterfaceInstance(Supplier.class, fail).get());
        Main.show("unfit", () -> MethodHandleProxies.asInterfaceInstance(Runnable.class, length));
        Main.show("many methods", () -> MethodHandleProxies.asInterfaceInstance(Iterator.class, length));

        Main.show("concatenation", () -> StringConcatFactory.makeConcat(lookup, "", methodType(String.class, char.class, float.class))
                .getTarget().invoke('c', 1.5f));
        MethodHandle classify = SwitchBootstraps.typeSwitch(lookup, "", methodType(int.class, Object.class, int.class), "a", 1, String.class).getTarget();
        Main.show("switch", () -> "" + classify.invoke("a", 0) + classify.invoke("a", 1) + classify.invoke(1, 0) + classify.invoke(null, 0) + classify.invoke(2, 0));
        MethodHandle[] getters = {lookup.findVirtual(Point.class, "x", methodType(int.class)), lookup.findVirtual(Point.class, "label", methodType(String.class))};
        Main.show("record", () -> ((CallSite) ObjectMethods.bootstrap(lookup, "toString", methodType(String.class, Point.class), Point.class, "x;label", getters))
                .getTarget().invoke(new Point(1, "one")));
    }
}
