import java.io.InputStream;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Reflection and resources whose names are constants. */
public class Main {
    interface Probe {
        Object get() throws Throwable;
    }

    static void show(String label, Probe probe) {
        Object result;
        try {
            result = probe.get();
        } catch (Throwable e) {
            result = e.getCause() == null ? e : e + ", caused by " + e.getCause();
        }
        System.out.println(label + ": " + Arrays.deepToString(new Object[] {result}));
    }

    public interface Greeter {
        String greet(String name);

        default String greetAll() {
            return greet("all");
        }
    }

    public static class English implements Greeter {
        @Override
        public String greet(String name) {
            return "hello, " + name;
        }
    }

    public static final class French extends English {
        @Override
        public String greet(String name) {
            return "bonjour, " + name;
        }
    }

    /** Only reflection reaches this class. */
    static class Plugin {
        static {
            System.out.println("Plugin is initialized");
        }

        @Override
        public String toString() {
            return "a plugin";
        }
    }

    static class Account {
        public static String bank = "Central";
        public final String owner;
        private long balance;

        public Account(String owner, long balance) {
            this.owner = owner;
            this.balance = balance;
        }

        public long deposit(long amount) {
            if (amount < 0) {
                throw new IllegalArgumentException("negative amount");
            }
            return balance += amount;
        }

        private void close() {
            balance = 0;
        }

        public static String join(char separator, String... parts) {
            return String.join(String.valueOf(separator), parts);
        }
    }

    enum Colour {
        RED,
        GREEN {},
        BLUE
    }

    record Point(int x, int y) {}

    public static void main(String[] args) {
        classes();
        constructors();
        methods();
        fields();
        arrays();
        enums();
        resources();
        show("services", () -> ServiceLoader.load(Greeter.class).stream().map(p -> p.get().greetAll()).toList());
        show("no services", () -> ServiceLoader.load(Probe.class).findFirst());
    }

    static String describe(Class<?> type) {
        return String.join(" | ", type.toString(), type.getSimpleName(), type.getCanonicalName(), type.getTypeName(),
                type.descriptorString(), type.getPackageName(), Modifier.toString(type.getModifiers()),
                String.valueOf(type.getSuperclass()), Arrays.toString(type.getInterfaces()));
    }

    static void classes() {
        show("loaded only", () -> Class.forName("Main$Plugin", false, Main.class.getClassLoader()));
        show("initialized", () -> Class.forName("Main$Plugin"));
        show("of the JDK", () -> Class.forName("java.util.ArrayDeque"));
        show("of an array", () -> Class.forName("[[Ljava.lang.String;") == String[][].class);
        show("absent", () -> Class.forName("no.such.Type"));
        show("primitive", () -> Class.forName("int"));
        for (Class<?> type : List.of(int.class, long[][].class, Map.Entry.class, English.class, Colour.class, Point.class)) {
            show("class", () -> describe(type));
        }
        Class<?> anonymous = new Object() {}.getClass();
        show("anonymous", () -> List.of(describe(anonymous), anonymous.isAnonymousClass(), anonymous.getEnclosingClass()));
        show("kinds", () -> List.of(Point.class.isRecord(), Colour.class.isEnum(), Greeter.class.isInterface()));
        show("nesting", () -> List.of(Point.class.getDeclaringClass(), Point.class.getNestHost()));
        show("subtypes", () -> List.of(Greeter.class.isAssignableFrom(French.class), French.class.isInstance(new English())));
        show("cast", () -> Number.class.cast("text"));
        show("loaders", () -> Arrays.asList(String.class.getClassLoader(), Main.class.getClassLoader().getName()));
        show("modules", () -> List.of(String.class.getModule(), Main.class.getModule().isNamed()));
    }

    static void constructors() {
        show("by name", () -> Class.forName("Main$Plugin").getDeclaredConstructor().newInstance());
        show("constructor", () -> Account.class.getConstructor(String.class, long.class));
        show("widened", () -> Account.class.getConstructor(String.class, long.class).newInstance("shop", 5).balance);
        show("record", () -> Point.class.getDeclaredConstructor(int.class, int.class).newInstance(1, 2));
        show("the JDK's", () -> StringBuilder.class.getConstructor(String.class).newInstance("abc").reverse());
        show("absent", () -> Account.class.getConstructor());
    }

    static void methods() {
        var account = new Account("shop", 10);
        show("method", () -> Account.class.getMethod("deposit", long.class));
        show("invoke", () -> Account.class.getMethod("deposit", long.class).invoke(account, (short) 5));
        show("throws", () -> Account.class.getMethod("deposit", long.class).invoke(account, -1L));
        show("too few", () -> Account.class.getMethod("deposit", long.class).invoke(account));
        show("wrong receiver", () -> Account.class.getMethod("deposit", long.class).invoke("text", 1L));
        show("private", () -> Arrays.asList(Account.class.getDeclaredMethod("close").invoke(account), account.balance));
        show("not public", () -> Account.class.getMethod("close"));
        show("static", () -> Account.class.getMethod("join", char.class, String[].class)
                .invoke(null, '+', new String[] {"a", "b"}));
        show("virtual", () -> English.class.getMethod("greet", String.class).invoke(new French(), "you"));
        show("default", () -> French.class.getMethod("greetAll").invoke(new French()));
        show("inherited from", () -> French.class.getMethod("greetAll").getDeclaringClass());
        show("the JDK's", () -> String.class.getMethod("substring", int.class, int.class).invoke("reflect", 2, 5));
        show("declared", () -> Arrays.stream(Account.class.getDeclaredMethods()).map(Method::toString).sorted().toList());
    }

    static void fields() {
        var account = new Account("shop", 10);
        show("private", () -> {
            Field balance = Account.class.getDeclaredField("balance");
            balance.setInt(account, 99);
            return List.of(balance, balance.getType(), balance.get(account), balance.getDouble(account), account.balance);
        });
        show("narrowed", () -> Account.class.getDeclaredField("balance").getInt(account));
        show("static", () -> {
            Account.class.getField("bank").set(null, "Coastal");
            return Account.bank;
        });
        show("final", () -> {
            Account.class.getField("owner").set(account, "cafe");
            return account.owner;
        });
        show("final, made accessible", () -> {
            Field owner = Account.class.getField("owner");
            owner.setAccessible(true);
            owner.set(account, "cafe");
            return owner.get(account);
        });
        show("constant", () -> Integer.class.getField("MAX_VALUE").get(null));
        show("encapsulated", () -> String.class.getDeclaredField("value").trySetAccessible());
        show("absent", () -> Account.class.getDeclaredField("overdraft"));
        show("declared", () -> Arrays.stream(Account.class.getDeclaredFields()).map(Field::getName).toList());
        show("components", () -> Point.class.getRecordComponents());
    }

    static void arrays() {
        show("primitives", () -> {
            Object array = Array.newInstance(long.class, 3);
            Array.setInt(array, 0, 7);
            Array.set(array, 2, 'a');
            return new Object[] {array, Array.getLength(array), Array.get(array, 2), Array.getDouble(array, 0)};
        });
        show("dimensions", () -> Array.newInstance(String.class, 2, 1));
        show("types", () -> List.of(Array.newInstance(Point.class, 0).getClass(), int[][].class.componentType()));
        show("copy", () -> Arrays.copyOf(new Object[] {"a"}, 2, String[].class).getClass());
        show("negative", () -> Array.newInstance(int.class, -1));
        show("out of bounds", () -> Array.get(new int[1], 1));
        show("not an array", () -> Array.getLength("text"));
    }

    static void enums() {
        show("constants", () -> Colour.class.getEnumConstants());
        show("valueOf", () -> Enum.valueOf(Colour.class, "BLUE"));
        show("unknown", () -> Colour.valueOf("PINK"));
        show("with a body", () -> List.of(Colour.GREEN.getClass().isEnum(), Colour.GREEN.getDeclaringClass()));
        show("EnumSet", () -> EnumSet.complementOf(EnumSet.of(Colour.GREEN)));
        show("EnumMap", () -> new EnumMap<>(Map.of(Colour.BLUE, 1, Colour.RED, 2)));
    }

    static List<String> lines(InputStream in) throws Exception {
        try (in) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
        }
    }

    static void resources() {
        show("absolute", () -> lines(Main.class.getResourceAsStream("/notes/lines.txt")));
        show("relative", () -> lines(Main.class.getResourceAsStream("notes/lines.txt")));
        show("URL", () -> lines(Main.class.getClassLoader().getResource("notes/lines.txt").openStream()));
        show("absent", () -> Main.class.getResourceAsStream("/notes/absent.txt"));
        show("properties", () -> {
            var properties = new Properties();
            try (InputStream in = ClassLoader.getSystemResourceAsStream("settings.properties")) {
                properties.load(in);
            }
            return new TreeMap<>(properties);
        });
    }
}
