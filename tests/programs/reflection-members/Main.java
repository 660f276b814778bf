// Everything that reflection tells about declarations, and how calls and accesses convert, check and fail, both through
// members that are constants and through members that are decoded at run time.
import java.io.*;
import java.lang.annotation.*;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.Supplier;

public class Main {
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE_USE, ElementType.TYPE_PARAMETER})
    @interface Use { int value() default 7; }

    @Retention(RetentionPolicy.RUNTIME)
    @Repeatable(Tags.class)
    @Inherited
    @interface Tag { String value(); }

    @Retention(RetentionPolicy.RUNTIME)
    @Inherited
    @interface Tags { Tag[] value(); }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Rich {
        byte small() default -1;
        char letter() default 'é';
        long large() default Long.MIN_VALUE;
        float part() default 0.5f;
        double[] reals() default {Double.NaN, -0.0};
        Class<?>[] types() default {int[].class, void.class, Map.Entry.class};
        Thread.State state() default Thread.State.BLOCKED;
        Tag tag() default @Tag("inner");
    }

    @Tag("one") @Tag("two")
    static class Base<@Use T extends @Use(1) Number & Comparable<T>> {
        @Rich protected volatile @Use(2) List<? super @Use(3) T[]> größe;
        transient String @Use(4) [] @Use(5) [] grid;

        @Tag("made") Base(@Tag("first") int first, @Rich(large = 3) String... rest) throws @Use IOException {}

        synchronized <E extends Exception> @Use(6) Map<T, int[]> find(@Use(8) Base<T> this, final @Tag("p") T key) throws E, Error {
            return null;
        }

        class Inner<U> {
            Inner(@Tag("inner") Base<T>.Inner<U> other) {}
        }
    }

    static class Derived extends @Use(9) Base<Integer> implements Supplier<String> {
        Derived() throws IOException { super(0); }
        @Override public String get() { return "got"; }
    }

    sealed interface Shape permits Circle, Kind {}
    record Circle(@Tag("r") @Use double radius, List<@Use(1) String> names) implements Shape {
        Circle {}
    }
    enum Kind implements Shape { @Tag("flat") FLAT { @Override int sides() { return 1; } }, ROUND; int sides() { return 0; } }

    static class Subject {
        private int count = 1;
        private static String name = "name";
        volatile long wide;
        final Object fixed = new Object() { @Override public String toString() { return "fixed"; } };

        Subject() {}
        private Subject(int count) { if (count < 0) throw new IllegalStateException("negative"); this.count = count; }
        private long add(long x, CharSequence y) { return count + x + y.length(); }
        static void fail() throws IOException { throw new IOException("failed"); }
        @Override public String toString() { return "target " + count; }
    }

    static class Faulty {
        static int value = Integer.parseInt("x");
        static int get() { return value; }
    }

    /** These are looked up at build time. */
    static class Constants {
        static final Method ADD, FAIL, FAULTY, LENGTH, HIDDEN, LOOKUP;
        static final Constructor<Subject> NEW;
        static final Field COUNT, NAME, WIDE, FIXED, SECRET;
        static {
            try {
                ADD = Subject.class.getDeclaredMethod("add", long.class, CharSequence.class);
                FAIL = Subject.class.getDeclaredMethod("fail");
                FAULTY = Faulty.class.getDeclaredMethod("get");
                LENGTH = CharSequence.class.getMethod("length");
                HIDDEN = Outsider.class.getDeclaredMethod("hidden");
                LOOKUP = MethodHandles.class.getMethod("lookup");
                NEW = Subject.class.getDeclaredConstructor(int.class);
                COUNT = Subject.class.getDeclaredField("count");
                NAME = Subject.class.getDeclaredField("name");
                WIDE = Subject.class.getDeclaredField("wide");
                FIXED = Subject.class.getDeclaredField("fixed");
                SECRET = Outsider.class.getDeclaredField("secret");
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        }
    }

    interface Attempt { Object run() throws Exception; }

    static void attempt(Attempt... attempts) {
        for (Attempt attempt : attempts) {
            try {
                System.out.println(attempt.run());
            } catch (Throwable failure) {
                boolean namesInternals = failure instanceof NullPointerException || failure.getCause() instanceof NullPointerException;
                System.out.println(failure.getClass().getName() + " " + (namesInternals ? "" : failure.getMessage()));
                if (failure instanceof InvocationTargetException) System.out.println("  " + failure.getCause());
            }
        }
    }

    static String annotations(AnnotatedElement element) {
        List<String> all = new ArrayList<>();
        for (Annotation annotation : element.getAnnotations()) {
            Map<String, String> values = new TreeMap<>();
            for (Method method : annotation.annotationType().getDeclaredMethods()) {
                try {
                    values.put(method.getName(), Arrays.deepToString(new Object[] {method.invoke(annotation)}));
                } catch (ReflectiveOperationException e) {
                    throw new AssertionError(e);
                }
            }
            all.add(annotation.annotationType().getSimpleName() + values);
        }
        return all.toString();
    }

    static void describe(Class<?> type) {
        System.out.println(type.toGenericString() + " " + type.accessFlags() + " " + annotations(type) + " " + type.getModule().getName());
        System.out.println("  " + type.getAnnotatedSuperclass() + Arrays.toString(type.getAnnotatedInterfaces())
                + Arrays.toString(type.getAnnotationsByType(Tag.class)) + Arrays.toString(type.getPermittedSubclasses()));
        System.out.println("  " + type.getEnclosingClass() + " " + type.getEnclosingMethod() + " " + type.getNestHost() + " "
                + type.getCanonicalName() + Arrays.toString(type.getDeclaredClasses()));
        Set<String> lines = new TreeSet<>();
        for (TypeVariable<?> variable : type.getTypeParameters()) {
            lines.add(variable + annotations(variable) + Arrays.toString(variable.getAnnotatedBounds()));
        }
        for (Field field : type.getDeclaredFields()) {
            lines.add(field.toGenericString() + annotations(field) + field.getAnnotatedType() + field.isSynthetic());
        }
        List<Executable> executables = new ArrayList<>(List.of(type.getDeclaredMethods()));
        executables.addAll(List.of(type.getDeclaredConstructors()));
        for (Executable executable : executables) {
            StringBuilder line = new StringBuilder(executable.toGenericString() + executable.accessFlags() + annotations(executable));
            line.append(executable.getAnnotatedReturnType()).append(' ').append(executable.getAnnotatedReceiverType());
            line.append(Arrays.toString(executable.getAnnotatedExceptionTypes()));
            for (Parameter parameter : executable.getParameters()) {
                line.append(' ').append(parameter).append(parameter.accessFlags()).append(annotations(parameter));
            }
            if (executable instanceof Method method) line.append(Arrays.deepToString(new Object[] {method.getDefaultValue()}));
            lines.add(line.toString());
        }
        for (RecordComponent component : type.isRecord() ? type.getRecordComponents() : new RecordComponent[0]) {
            lines.add(component + annotations(component) + component.getAnnotatedType() + component.getAccessor());
        }
        lines.forEach(line -> System.out.println("  " + line));
    }

    static <T extends Member> T named(T[] members, String name) {
        return Arrays.stream(members).filter(member -> member.getName().equals(name)).findFirst().orElseThrow();
    }

    static Object copy(Object object) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(object);
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    static <V extends Number> Type localType() {
        return new ArrayList<V>() {}.getClass().getGenericSuperclass();
    }

    @SuppressWarnings("removal")
    public static void main(String[] args) throws Exception {
        class Local {}
        for (Class<?> type : List.of(Base.class, Base.Inner.class, Derived.class, Shape.class, Circle.class, Kind.class,
                Kind.FLAT.getClass(), Rich.class, Local.class, int[].class, void.class)) {
            describe(type);
        }

        System.out.println(((TypeVariable<?>) ((ParameterizedType) localType()).getActualTypeArguments()[0]).getGenericDeclaration());

        Subject target = new Subject();
        attempt(() -> Constants.ADD.invoke(target, 2L, "abc"), () -> Constants.ADD.invoke(target, 'a', new StringBuilder()),
                () -> Constants.ADD.invoke(target, 2.0, ""), () -> Constants.ADD.invoke(target, null, ""),
                () -> Constants.ADD.invoke(target, 1, null), () -> Constants.ADD.invoke(target, 1, 1), () -> Constants.ADD.invoke(target),
                () -> Constants.ADD.invoke("other", 1, ""), () -> Constants.ADD.invoke(null, 1, ""),
                () -> Constants.FAIL.invoke(null, (Object[]) null), () -> Constants.FAULTY.invoke(null),
                () -> Constants.LENGTH.invoke("four"), () -> Constants.HIDDEN.invoke(null), () -> Constants.LOOKUP.invoke(null),
                () -> Constants.NEW.newInstance((short) 5), () -> Constants.NEW.newInstance(-1), () -> Constants.NEW.newInstance(1L),
                () -> { Constants.COUNT.setInt(target, 8); return Constants.COUNT.get(target); },
                () -> { Constants.COUNT.set(target, (byte) 9); return Constants.COUNT.getLong(target); },
                () -> { Constants.COUNT.set(target, "ten"); return null; }, () -> Constants.COUNT.get("other"), () -> Constants.COUNT.get(null),
                () -> { Constants.NAME.set(null, null); return Constants.NAME.get(7); },
                () -> { Constants.WIDE.set(target, 1L << 40); return Constants.WIDE.getLong(target); },
                () -> { Constants.FIXED.set(target, 1); return null; }, () -> Constants.FIXED.get(target), () -> Constants.SECRET.get(null));
        Constants.HIDDEN.setAccessible(true);
        Constants.SECRET.setAccessible(true);
        attempt(() -> Constants.HIDDEN.invoke(null), () -> Constants.SECRET.get(null));

        Method add = named(target.getClass().getDeclaredMethods(), "add");
        Method hidden = named(Outsider.class.getDeclaredMethods(), "hidden");
        Field fixed = named(target.getClass().getDeclaredFields(), "fixed");
        System.out.println(add.equals(Constants.ADD) + " " + fixed.equals(Constants.FIXED));
        attempt(() -> add.invoke(target, 2L, "abc"), () -> add.invoke(target, 3L, "abc"), () -> add.invoke(target, 'a', ""),
                () -> add.invoke(target, 2.0, ""), () -> add.invoke(target, 1L, null), () -> add.invoke(target, 1L, 1),
                () -> add.invoke(target, 1L), () -> add.invoke("other", 1L, ""), () -> add.invoke(null, 1L, ""), () -> hidden.invoke(null),
                () -> { fixed.setAccessible(true); fixed.set(target, "changed"); return fixed.get(target); },
                () -> named(MethodHandles.class.getMethods(), "lookup").getReturnType(),
                () -> String.class.getDeclaredField("value").trySetAccessible(),
                () -> Kind.class.getDeclaredConstructors()[0].newInstance("NEW", 2),
                () -> { Field radius = Circle.class.getDeclaredField("radius"); radius.setAccessible(true);
                        radius.set(new Circle(1, null), 2.0); return null; });

        Field theUnsafe = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        theUnsafe.setAccessible(true);
        sun.misc.Unsafe unsafe = (sun.misc.Unsafe) theUnsafe.get(null);
        Object blank = unsafe.allocateInstance(target.getClass());
        unsafe.putInt(blank, unsafe.objectFieldOffset(named(blank.getClass().getDeclaredFields(), "count")), 12);
        Field name = named(blank.getClass().getDeclaredFields(), "name");
        unsafe.putObject(unsafe.staticFieldBase(name), unsafe.staticFieldOffset(name), "raw");
        System.out.println(blank + " " + Subject.name);

        int captured = args.length + 3;
        System.out.println(((Supplier<?>) copy((Supplier<String> & Serializable) () -> "lambda " + captured)).get());
        System.out.println(copy(Comparator.<String, Integer>comparing((java.util.function.Function<String, Integer> & Serializable) String::length)) != null);
        System.out.println(copy(Derived.class.getAnnotation(Tags.class)));
    }
}

class Outsider {
    private static int secret = 42;

    private static String hidden() {
        return "hidden";
    }
}
