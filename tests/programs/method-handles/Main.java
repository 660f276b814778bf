import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Method handles from constant lookups: calls, conversions and the common combinators. */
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

    static final MethodHandle SUBTRACT, DIVIDE, IS_EVEN, RECOVER, JOIN, CONCAT, LENGTH, SIZE;
    static final MethodHandle NEW_ANIMAL, SOUND, GET_LEGS, SET_LEGS, GET_COUNT, SET_COUNT;

    static {
        try {
            Lookup lookup = MethodHandles.lookup();
            SUBTRACT = lookup.findStatic(Main.class, "subtract", methodType(int.class, int.class, int.class));
            DIVIDE = lookup.findStatic(Math.class, "floorDiv", methodType(int.class, int.class, int.class));
            IS_EVEN = lookup.findStatic(Main.class, "isEven", methodType(boolean.class, int.class));
            RECOVER = lookup.findStatic(Main.class, "recover", methodType(int.class, ArithmeticException.class, int.class));
            JOIN = lookup.findStatic(Main.class, "join", methodType(String.class, String[].class));
            CONCAT = lookup.findVirtual(String.class, "concat", methodType(String.class, String.class));
            LENGTH = lookup.findVirtual(String.class, "length", methodType(int.class));
            SIZE = lookup.findVirtual(List.class, "size", methodType(int.class));
            NEW_ANIMAL = lookup.findConstructor(Animal.class, methodType(void.class, int.class));
            SOUND = lookup.findVirtual(Animal.class, "sound", methodType(String.class));
            GET_LEGS = lookup.findGetter(Animal.class, "legs", int.class);
            SET_LEGS = lookup.findSetter(Animal.class, "legs", int.class);
            GET_COUNT = lookup.findStaticGetter(Main.class, "count", long.class);
            SET_COUNT = lookup.findStaticSetter(Main.class, "count", long.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    static long count;

    static class Animal {
        int legs;

        Animal(int legs) {
            this.legs = legs;
        }

        String sound() {
            return "silence";
        }
    }

    static final class Bird extends Animal {
        Bird() {
            super(2);
        }

        @Override
        String sound() {
            return "tweet";
        }

        String inheritedSound() throws Throwable {
            return (String) lookup().findSpecial(Animal.class, "sound", methodType(String.class), Bird.class).invokeExact(this);
        }
    }

    static final class Late {
        static {
            System.out.println("Late is initialized");
        }

        static String name() {
            return "late";
        }
    }

    static int subtract(int a, int b) {
        return a - b;
    }

    static boolean isEven(int n) {
        return n % 2 == 0;
    }

    static int recover(ArithmeticException e, int dividend) {
        return -dividend;
    }

    static String join(String... parts) {
        return String.join("-", parts);
    }

    public static void main(String[] args) {
        calls();
        lookups();
        conversions();
        binding();
        combinators();
    }

    static void calls() {
        show("static", () -> (int) SUBTRACT.invokeExact(7, 2));
        show("virtual", () -> List.of((String) SOUND.invokeExact(new Animal(4)), (String) SOUND.invokeExact((Animal) new Bird())));
        show("interface", () -> (int) SIZE.invokeExact(List.of(1, 2, 3)));
        show("constructor", () -> ((Animal) NEW_ANIMAL.invokeExact(6)).legs);
        show("field", () -> {
            var animal = new Animal(4);
            SET_LEGS.invokeExact(animal, 8);
            return List.of((int) GET_LEGS.invokeExact(animal), animal.legs);
        });
        show("static field", () -> {
            SET_COUNT.invokeExact(1L << 35);
            return List.of((long) GET_COUNT.invokeExact(), count);
        });
        show("types", () -> List.of(SUBTRACT, NEW_ANIMAL.type(), SET_LEGS.type().toMethodDescriptorString()));
        show("exception", () -> (int) DIVIDE.invokeExact(1, 0));
        show("null receiver", () -> (int) LENGTH.invokeExact((String) null));
        show("inexact result", () -> (long) SUBTRACT.invokeExact(7, 2));
        show("inexact argument", () -> (String) SOUND.invokeExact(new Bird()));
        show("chosen at run time", () -> {
            List<Integer> results = new ArrayList<>();
            for (MethodHandle operation : List.of(SUBTRACT, DIVIDE)) {
                results.add((int) operation.invokeExact(12, 4));
            }
            return results;
        });
    }

    static void lookups() {
        show("special", () -> new Bird().inheritedSound());
        show("initializes when called", () -> {
            MethodHandle name = lookup().findStatic(Late.class, "name", methodType(String.class));
            System.out.println("Late is looked up");
            return (String) name.invokeExact();
        });
        show("unreflect", () -> (int) lookup().unreflect(Integer.class.getMethod("parseInt", String.class)).invokeExact("12"));
        show("absent", () -> lookup().findStatic(Main.class, "absent", methodType(void.class)));
        show("not static", () -> lookup().findStatic(Animal.class, "sound", methodType(String.class)));
        show("not public", () -> publicLookup().findStatic(Main.class, "isEven", methodType(boolean.class, int.class)));
    }

    static void conversions() {
        show("boxing", () -> SUBTRACT.invoke(Integer.valueOf(7), (Object) 2));
        show("widening", () -> (double) SUBTRACT.invoke((byte) 7, 'a'));
        show("subclass", () -> SOUND.invoke(new Bird()));
        show("void result", () -> SET_COUNT.invoke(3));
        show("failed cast", () -> LENGTH.invoke((Object) 1));
        show("unboxing null", () -> SUBTRACT.invoke((Integer) null, 1));
        show("narrowing", () -> SUBTRACT.invoke(7L, 2));
        show("variable arity", () -> List.of(JOIN.isVarargsCollector(), JOIN.invoke("a", "b", "c"), JOIN.invoke()));
        show("invokeWithArguments", () -> SUBTRACT.invokeWithArguments(List.of(9, 4)));
        show("asType", () -> (long) SUBTRACT.asType(methodType(long.class, Integer.class, short.class))
                .invokeExact(Integer.valueOf(7), (short) 9));
        show("asType, impossible", () -> SUBTRACT.asType(methodType(int.class, int.class)));
        show("explicit casts", () -> (byte) explicitCastArguments(SUBTRACT, methodType(byte.class, double.class, long.class))
                .invokeExact(300.9, 1L));
    }

    static void binding() {
        show("bindTo", () -> (String) CONCAT.bindTo("left ").invokeExact("right"));
        show("bindTo, a run-time value", () -> (String) SOUND.bindTo(new Bird()).invokeExact());
        show("bindTo, wrong class", () -> LENGTH.bindTo(1));
        show("insert", () -> (int) insertArguments(SUBTRACT, 1, 10).invokeExact(3));
        show("drop", () -> (int) dropArguments(SUBTRACT, 1, String.class).invokeExact(5, "ignored", 1));
        show("permute", () -> (int) permuteArguments(SUBTRACT, SUBTRACT.type(), 1, 0).invokeExact(5, 1));
        show("spread", () -> (int) SUBTRACT.asSpreader(int[].class, 2).invokeExact(new int[] {8, 3}));
        show("collect", () -> (String) JOIN.asCollector(String[].class, 2).invokeExact("x", "y"));
    }

    static void combinators() {
        show("constant", () -> (String) constant(String.class, "always").invokeExact());
        show("identity", () -> (double) identity(double.class).invokeExact(2.5));
        show("filterArguments", () -> (int) filterArguments(SUBTRACT, 0, LENGTH, LENGTH).invokeExact("three", "to"));
        show("filterReturnValue", () -> (int) filterReturnValue(CONCAT, LENGTH).invokeExact("ab", "cde"));
        show("collectArguments", () -> (int) collectArguments(SUBTRACT, 1, DIVIDE).invokeExact(10, 9, 3));
        show("foldArguments", () -> (int) foldArguments(SUBTRACT, insertArguments(DIVIDE, 1, 2)).invokeExact(10));
        show("guardWithTest", () -> {
            MethodHandle choice = guardWithTest(IS_EVEN, DIVIDE, SUBTRACT);
            return List.of((int) choice.invokeExact(8, 2), (int) choice.invokeExact(9, 2));
        });
        show("catchException", () -> {
            MethodHandle safe = catchException(DIVIDE, ArithmeticException.class, RECOVER);
            return List.of((int) safe.invokeExact(8, 2), (int) safe.invokeExact(8, 0));
        });
        show("throwException", () -> (int) throwException(int.class, IllegalStateException.class)
                .invokeExact(new IllegalStateException()));
        show("countedLoop", () -> (int) countedLoop(constant(int.class, 5), constant(int.class, 100), SUBTRACT).invokeExact());
        show("array elements", () -> {
            long[] array = new long[2];
            arrayElementSetter(long[].class).invokeExact(array, 1, 7L);
            return (long) arrayElementGetter(long[].class).invokeExact(array, 1);
        });
        show("bind", () -> {
            Object named = new Object() { public String invoke() { return "bound"; } };
            return lookup().bind(named, "invoke", methodType(String.class)).invoke();
        });
        show("caller", () -> lookup().findStatic(Class.class, "forName", methodType(Class.class, String.class))
                .invokeWithArguments("Main"));
        show("invoker", () -> (int) exactInvoker(SUBTRACT.type()).invokeExact(SUBTRACT, 4, 1));
    }
}
