// Lookups whose classes and names reach them by ever less direct ways. None of the targets is called by any code.
import java.io.InputStream;
import java.lang.reflect.*;
import java.util.*;

public class Main {
    static class Passed { private String greet() { return "passed"; } }
    static class Listed { public static String greet() { return "listed"; } }
    static class Held { String greet() { return "held"; } }
    static class Part { String greet() { return "part"; } }
    static class Whole { Map<String, List<Part>> parts; }
    static class ByName { String greet() { return "by name"; } }

    abstract static class Visitor {
        Object visit(Object node) throws Exception {
            return getClass().getDeclaredMethod("on" + node.getClass().getSimpleName(), node.getClass()).invoke(this, node);
        }
    }

    static Object call(Class<?> type, String name) throws Exception {
        Method method = type.getDeclaredMethod(name);
        return method.invoke(Modifier.isStatic(method.getModifiers()) ? null : type.getDeclaredConstructor().newInstance());
    }

    static Object probe(String type, String method, Object argument) throws Exception {
        try {
            return Class.forName(type).getMethod(method, int.class).invoke(null, argument);
        } catch (ClassNotFoundException | NoSuchMethodException absent) {
            return absent;
        }
    }

    static Object evaluate(Object receiver, String expression) throws Exception {
        for (String step : expression.substring(2).split("\\.")) {
            receiver = receiver.getClass().getMethod(step.replace("()", "")).invoke(receiver);
        }
        return receiver;
    }

    public static class Texts extends ListResourceBundle {
        @Override protected Object[][] getContents() { return new Object[][] {{"key", "from a bundle"}}; }
    }

    /** Asks the JDK's inner objects for members that most of them lack. */
    static void probeAnything() {
        for (Object object : List.of(List.of(1).iterator(), new Object(), Comparator.comparing(String::length), java.util.stream.Stream.of(1))) {
            for (Class<?> type : List.of(object.getClass(), object.getClass().getInterfaces().length > 0 ? Iterator.class : Object.class)) {
                show(() -> type.getMethod("hasNext").getName());
                show(() -> type.getMethod("hashCode").getDeclaringClass());
                show(() -> type.getDeclaredMethod("dispose"));
                show(() -> type.getField("MAX_VALUE"));
                show(() -> type.getDeclaredField("index").trySetAccessible());
            }
        }
        Object entry = new java.util.concurrent.Semaphore(1);
        show(() -> Arrays.toString(List.of(entry).get(0).getClass().getDeclaredFields()));
    }

    static void show(java.util.concurrent.Callable<?> lookup) {
        try {
            System.out.println(lookup.call());
        } catch (Exception absent) {
            System.out.println(absent.getClass());
        }
    }

    public static void main(String[] args) throws Exception {
        probeAnything();
        System.out.println(Array.newInstance(Passed.class, 2, 3).getClass() + " " + Array.newInstance(int.class, 1, 1, 1, 1, 1).getClass());
        for (Class<?> type : List.of(Texts.class)) {
            System.out.println(ResourceBundle.getBundle(type.getName()).getString("key"));
            System.out.println(type.getResourceAsStream(type.getName() + ".class").read());
        }
        System.out.println(call(Passed.class, "greet"));
        for (Class<?> type : new ArrayDeque<>(Set.of(Listed.class))) System.out.println(call(type, "greet".concat("")));
        Object held = Map.of("key", new Held()).get("key");
        System.out.println(call(held.getClass(), "GREET".toLowerCase(Locale.ROOT)));

        ParameterizedType map = (ParameterizedType) Whole.class.getDeclaredFields()[0].getGenericType();
        Class<?> part = (Class<?>) ((ParameterizedType) map.getActualTypeArguments()[1]).getActualTypeArguments()[0];
        System.out.println(call(part, "greet") + " " + Array.newInstance(part, 1).getClass());

        System.out.println(call(Class.forName(Main.class.getName() + "$" + "By".concat("Name")), "greet"));
        System.out.println(new Visitor() { String onInteger(Integer number) { return "visited " + number; } }.visit(4));
        System.out.println(probe("java.lang.Integer", "toOctalString", 64));
        System.out.println(probe("java.lang.Integer", "toRomanString", 64));
        System.out.println(probe("java.lang.Numeral", "toOctalString", 64));
        System.out.println(evaluate(" text ", "x.strip().length()") + " " + evaluate(new IllegalStateException("why"), "x.getMessage"));

        Properties settings = new Properties();
        try (InputStream input = Main.class.getResourceAsStream("/plugins/" + "settings".concat(".properties"))) {
            settings.load(input);
        }
        System.out.println(Class.forName(settings.getProperty("plugin")).getConstructor().newInstance());
        Object reader = List.of(new java.io.StringReader("text")).getFirst();
        System.out.println(reader.getClass().getMethod("read").invoke(reader));
        System.out.println(Arrays.toString(plugins.Loader.class.getPackage().getAnnotations()));
        System.out.println(plugins.Loader.load(args.length + 1));
    }
}
