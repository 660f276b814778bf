import java.io.FileNotFoundException;
import java.io.IOException;
import java.lang.reflect.*;
import java.util.Arrays;

/** {@code java.lang.reflect.Proxy}, whose handlers are copied for each method. */
final class Handlers {
    interface Wide {
        int number();
        void open() throws IOException;
        double mix(byte b, char c, boolean z, double d, Object o);
        default String name() { return "wide"; }
    }

    interface Narrow {
        void open() throws FileNotFoundException;
    }

    interface Unlisted {
        int twice(int n);
    }

    static final class Doubler implements Cloneable, Unlisted {
        public int twice(int n) { return Math.multiplyExact(n, 2); }
    }

    record Forwarder(Object target) implements InvocationHandler {
        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
            return method.getDeclaringClass() == Object.class ? method.getName() : forward(method, arguments);
        }

        private synchronized Object forward(Method method, Object[] arguments) throws Throwable {
            try {
                return method.invoke(target, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        }
    }

    static Object result;

    static Object handle(Object proxy, Method method, Object[] arguments) throws Throwable {
        if (method.isDefault()) {
            return "very " + InvocationHandler.invokeDefault(proxy, method, arguments);
        }
        if (method.getName().startsWith("mi")) {
            System.out.println(Arrays.stream(new Throwable().getStackTrace()).limit(2).map(StackTraceElement::getMethodName).toList());
            System.out.println(Arrays.toString(arguments));
            return arguments[3];
        }
        if (result instanceof Throwable failure) {
            throw failure;
        }
        return result;
    }

    @SuppressWarnings("deprecation")
    static void run() throws Exception {
        ClassLoader loader = Handlers.class.getClassLoader();
        Wide wide = (Wide) Proxy.newProxyInstance(loader, new Class<?>[] {Wide.class, Narrow.class}, Handlers::handle);
        Main.show("arguments", () -> wide.mix((byte) -1, 'c', true, 0.5, wide.name()));
        for (Object value : new Object[] {7, (short) 7, null, new IOException(), new FileNotFoundException(), new Error()}) {
            result = value;
            Main.show("number", wide::number);
            Main.show("open", () -> { wide.open(); return "opened"; });
        }
        try {
            result = null;
            wide.number();
        } catch (NullPointerException e) {
            System.out.println(e.getMessage());
        }

        Object target = new Doubler();
        Unlisted copy = (Unlisted) Proxy.newProxyInstance(loader, target.getClass().getInterfaces(), new Forwarder(target));
        Main.show("copied interfaces", () -> copy.twice(4) + " " + copy + " " + (copy instanceof Cloneable));
        Main.show("unwrapped", () -> copy.twice(Integer.MAX_VALUE));
        Main.show("wrong result", copy::hashCode);
        Main.show("constructor", () -> Proxy.getProxyClass(loader, Wide.class).getConstructor(InvocationHandler.class).newInstance(new Forwarder(wide)));
        Main.show("wrong loader", () -> Proxy.newProxyInstance(null, new Class<?>[] {Wide.class}, Handlers::handle));
    }
}
