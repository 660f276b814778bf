import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.*;

/** Method selection, and what javac compiles to invokedynamic: lambdas, concatenation, records and switches. */
public class Main {
    /** Zero, but not before the program runs. */
    static int zero;

    public static void main(String[] args) throws ReflectiveOperationException {
        zero = args.length;
        selection();
        serializedForm(zero + 5);
        new Main().lambdas();
        conversions();
        concatenation();
        records();
        switches();
        System.exit(zero + 3);
    }

    static void print(Object... values) {
        System.out.println(Arrays.toString(values));
    }

    static void attempt(Supplier<?> action) {
        try {
            print(action.get());
        } catch (RuntimeException e) {
            print(e.getClass().getName(), e.getCause());
        }
    }

    static <T> T opaque(T value) {
        return zero == 0 ? value : null;
    }

    interface Named {
        default String name() {
            return "Named" + secret();
        }

        private String secret() {
            return "!";
        }

        static String helper() {
            return "static";
        }

        @Override
        String toString();
    }

    interface Left extends Named {
        @Override
        default String name() {
            return "Left<" + Named.super.name();
        }
    }

    interface Right extends Named {}

    static class Plain implements Right {}

    static class Diamond extends Plain implements Right, Left {}

    static class Unrelated {
        public String name() {
            return "Unrelated";
        }

        Object covariant() {
            return "object";
        }
    }

    static final class ClassWins extends Unrelated implements Left {
        @Override
        String covariant() {
            return "string<" + super.covariant();
        }
    }

    static class Both extends Diamond implements Comparable<Both> {
        @Override
        public String name() {
            return "Both<" + super.name();
        }

        @Override
        public int compareTo(Both other) {
            return 7;
        }
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    static void selection() {
        for (Named named : List.of(new Plain(), new Diamond(), new ClassWins(), new Both())) {
            print(opaque(named).name(), named.equals(named), named.toString().startsWith("Main$"), Named.helper());
        }
        print(opaque((Unrelated) new ClassWins()).covariant(), new ClassWins().name());
        attempt(() -> ((Comparable) new Both()).compareTo(new Both()));
        attempt(() -> ((Comparable) new Both()).compareTo("through the bridge"));
    }

    interface Marker {}

    interface Source {
        Object get();
    }

    interface TextSource {
        String get();
    }

    interface Bridged extends Source, TextSource {}

    private int count;

    private int increment() {
        return ++count;
    }

    static Runnable withoutCaptures() {
        return () -> {};
    }

    static IntSupplier capturing(int value) {
        return () -> value;
    }

    void lambdas() {
        boolean z = zero == 0;
        byte b = (byte) (zero - 1);
        char c = (char) (zero - 1);
        short s = (short) (zero - 2);
        long l = zero + (1L << 40);
        float f = zero + 0.5f;
        double d = zero - 0.25;
        int[] array = {zero};
        Runnable everything = () -> print(z, b, (int) c, s, l, f, d, ++array[0], increment());
        everything.run();
        opaque(everything).run();

        IntSupplier bound = this::increment;
        ToIntFunction<Main> unbound = Main::increment;
        Supplier<String> inherited = super::toString;
        Function<Named, String> throughInterface = Named::name;
        Function<String, StringBuilder> constructor = StringBuilder::new;
        IntFunction<int[][]> arrays = int[][]::new;
        UnaryOperator<int[]> copy = int[]::clone;
        BiFunction<String, String, List<String>> varargs = Arrays::asList;
        IntFunction<IntUnaryOperator> curried = x -> y -> x * y + count;
        print(bound.getAsInt(), unbound.applyAsInt(this), inherited.get().startsWith("Main@"),
                throughInterface.apply(new Diamond()), constructor.apply("ab").reverse(), arrays.apply(3).length,
                copy.apply(array)[0], varargs.apply("a", "b"), curried.apply(6).applyAsInt(7),
                constructor.andThen(StringBuilder::length).apply("four"));
        attempt(() -> unbound.applyAsInt(null));
        attempt(() -> throughInterface.apply(null));
        attempt(() -> (Supplier<String>) opaque((String) null)::trim);

        print(withoutCaptures() == withoutCaptures(), capturing(1) == capturing(1),
                capturing(1).getClass() == capturing(2).getClass(), bound.getClass() == capturing(1).getClass());
        Class<?> lambda = bound.getClass();
        print(lambda.getName().startsWith("Main$$Lambda/0x"), lambda.isSynthetic(), lambda.isHidden());

        Object marked = (Runnable & Marker & Serializable) () -> print("marked");
        print(marked instanceof Marker, marked instanceof Serializable, bound instanceof Serializable);
        ((Runnable) marked).run();
        Bridged bridged = () -> "bridged";
        print(opaque((Source) bridged).get(), opaque((TextSource) bridged).get());

        Supplier<Throwable> tracing = Main::trace;
        for (StackTraceElement frame : opaque(tracing).get().getStackTrace()) {
            print(frame.getClassName(), frame.getMethodName());
        }
    }

    static void serializedForm(long captured) throws ReflectiveOperationException {
        Object lambda = (Function<String, String> & Serializable) text -> text + captured;
        Method writeReplace = lambda.getClass().getDeclaredMethod("writeReplace");
        writeReplace.setAccessible(true);
        SerializedLambda form = (SerializedLambda) writeReplace.invoke(lambda);
        print(form, form.getCapturedArg(0));
    }

    static Throwable trace() {
        return new Throwable();
    }

    static long twice(long value) {
        return 2 * value;
    }

    static <T> T identity(T value) {
        return value;
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    static void conversions() {
        Function<Integer, Object> unboxWidenBox = Main::twice;
        ToDoubleFunction<Character> fromChar = Main::twice;
        IntToDoubleFunction widen = Main::twice;
        IntToLongFunction boxUnboxWiden = Main::identity;
        Predicate<Boolean> flag = Main::identity;
        ToIntFunction<Short> small = Main::identity;
        ToDoubleFunction<Float> fraction = Main::identity;
        Function<String, Integer> box = String::length;
        Consumer<Long> discard = Main::twice;
        discard.accept(1L);
        print(unboxWidenBox.apply(21), fromChar.applyAsDouble('a'), widen.applyAsDouble(Integer.MAX_VALUE),
                boxUnboxWiden.applyAsLong(-5), flag.test(true), small.applyAsInt((short) -3), fraction.applyAsDouble(0.1f),
                box.apply("abc"));
        attempt(() -> unboxWidenBox.apply(null));
        attempt(() -> flag.test(null));
        attempt(() -> ((Function) unboxWidenBox).apply(1L));
        attempt(() -> ((Function) box).apply(1));
    }

    /** Prints only ASCII, whatever the locale, and shows whether the string is stored in its shortest form. */
    static void show(String text) {
        StringBuilder escaped = new StringBuilder();
        for (char c : text.toCharArray()) {
            if (c >= ' ' && c <= '~') {
                escaped.append(c);
            } else {
                escaped.append('<').append((int) c).append('>');
            }
        }
        print(escaped, text.equals(new String(text.toCharArray())));
    }

    static final class Counting {
        int calls;

        @Override
        public String toString() {
            return ++calls == 2 ? null : "call " + calls;
        }
    }

    static void concatenation() {
        String[] strings = {null, "", "a", "\u00e9\u00ff", "\u0100", "\ud83d\ude00\ud800", "longer than a word", "long and \u20ac wide"};
        for (String x : strings) {
            for (String y : strings) {
                show(opaque(x) + y);
            }
            show(x + zero + '\u00ff' + (zero == 0) + Long.MIN_VALUE + (zero != 0));
        }
        for (long number : new long[] {0, 9, 10, -1, -10, 99999, Integer.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE}) {
            long l = number + zero;
            show(l + "," + (int) l + ", " + (short) l + (byte) l + (char) l + (float) l + (double) l);
            show("\u03a9" + l + "\0" + (int) l);
        }
        Counting counting = new Counting();
        show(counting + "|" + counting + "|" + counting + (Object) null + (Integer) null + Integer.valueOf(zero));
        // The recipe's own tags have to be passed as constants.
        show("\1" + zero + "\2" + zero + "\1\2");
        String text = opaque("text");
        print(text + "" == text, "" + text == text, (text + zero).intern() == "text0");
        Object accumulated = zero;
        for (int i = 0; i < 20; i++) {
            accumulated += "-" + i;
        }
        print(accumulated);
    }

    record Empty() {}

    record Primitives(boolean z, byte b, char c, short s, int i, long l, float f, double d) {}

    record Pair<A, B>(A first, B second) {}

    record Overriding(int value) {
        @Override
        public int value() {
            return -1;
        }
    }

    record Loud(String name, List<String> events) {
        @Override
        public boolean equals(Object other) {
            return events.add("equals " + name);
        }

        @Override
        public int hashCode() {
            events.add("hashCode " + name);
            return name.length();
        }

        @Override
        public String toString() {
            events.add("toString " + name);
            return name;
        }
    }

    static void records() {
        record Local(double value) {}
        Object[] values = {
            new Empty(), new Empty(), new Overriding(zero + 4), new Local(Double.NaN), new Local(Double.NaN),
            new Local(0.0), new Local(-0.0), new Pair<>(null, "x"), new Pair<>(null, new String("x")), new Pair<>("x", null),
            new Pair<>(new Pair<>(1, 2L), List.of('c')), new TopLevel$Name(zero),
            new Primitives(true, (byte) -1, 'c', (short) -2, 3, -4L << 33, Float.NaN, 6.5),
            new Primitives(true, (byte) -1, 'c', (short) -2, 3, -4L << 33, Float.NaN, 6.5),
            new Primitives(false, (byte) -1, 'c', (short) -2, 3, -4L << 33, Float.NaN, 6.5),
        };
        for (Object value : values) {
            print(value, value.hashCode(), Arrays.asList(values).indexOf(opaque(value)), value.equals(null));
        }
        List<String> events = new ArrayList<>();
        Object pair = new Pair<>(new Loud("first", events), new Loud("second", events));
        print(pair.equals(pair), pair.equals(new Pair<>(1, 2)), pair.hashCode(), pair.toString(), events);
    }

    sealed interface Shape permits Circle, Suit, Throwing {}

    record Circle(int radius) implements Shape {}

    record Throwing(int value) implements Shape {
        @Override
        public int value() {
            throw new IllegalStateException("accessor");
        }
    }

    enum Suit implements Shape {
        CLUBS, HEARTS {}, SPADES
    }

    static String classify(Object object) {
        return switch (object) {
            case null -> "null";
            case String s when s.isEmpty() -> "empty";
            case String s when s.length() > 3 -> "long";
            case CharSequence s -> "sequence";
            case int[] array when array.length > 0 -> "ints";
            case Object[] array -> "objects";
            case Pair(Integer a, Integer b) when a > b -> "descending";
            case Pair(Pair(var a, var b), String c) -> "nested " + a + b + c;
            case Pair(Number a, _) -> "number first";
            case Integer _, Long _ -> "integral";
            case Suit.HEARTS -> "hearts";
            default -> "other";
        };
    }

    static String describe(Shape shape) {
        return switch (shape) {
            case Suit.CLUBS -> "clubs";
            case Suit.HEARTS -> "hearts";
            case Suit suit -> "suit";
            case Circle(int radius) when radius > 1 -> "large";
            case Circle circle -> "small";
            case Throwing(int value) -> "unreachable";
        };
    }

    static void switches() {
        for (Object object : new Object[] {null, "", "ab", "abcd", new StringBuilder(), new int[1], new int[0], new int[0][],
            new Pair<>(2, 1), new Pair<>(1, 2), new Pair<>(null, 2), new Pair<>(new Pair<>(1, null), "c"), 1, 2L, 3.0,
            Suit.HEARTS, Suit.CLUBS}) {
            print(classify(opaque(object)));
        }
        print(classify("foldable"), classify(Suit.HEARTS));
        for (Shape shape : new Shape[] {Suit.CLUBS, Suit.HEARTS, Suit.SPADES, new Circle(1), new Circle(2), new Throwing(0), null}) {
            attempt(() -> describe(opaque(shape)));
        }
        for (Suit suit : new Suit[] {Suit.CLUBS, Suit.HEARTS, Suit.SPADES, null}) {
            print(switch (opaque(suit)) {
                case null -> "none";
                case SPADES -> "spades";
                case Suit s when s.ordinal() == zero -> "first";
                case HEARTS -> "hearts";
                case Suit s -> "rest";
            });
        }
        for (int i = zero; i < 4; i++) {
            print(switch (Integer.valueOf(i)) {
                case 1 -> "one";
                case Integer n when n > 2 -> "many";
                case 2 -> "two";
                case Integer n -> "none";
            }, switch (Character.valueOf((char) ('a' + i))) {
                case 'b', 'c' -> "consonant";
                case Character c -> "letter";
            }, switch ("s" + i) {
                case "s0" -> "zero";
                case String s when s.endsWith("1") -> "one";
                case "s2" -> "two";
                case String s -> "string";
            });
        }
    }
}

record TopLevel$Name(int value) {}
