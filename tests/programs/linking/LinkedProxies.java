import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.io.IOException;
import java.lang.invoke.*;
import java.lang.reflect.Method;
import java.util.*;
import jkiln.link.*;

/** One linker gives the same proxies in a factory that is made at build time, and in one that is made at run time. */
final class LinkedProxies {
    interface Store {
        long add(int a, long b);
        void save(String name) throws IOException;
        String label();
        double rate();
        int counted();
        int broken();
        default String kept() { return "kept " + label(); }
        default String replaced() { return "default"; }
    }

    static final class Real implements Store {
        public long add(int a, long b) { return a + b; }
        public void save(String name) throws IOException { throw new IOException(name); }
        public String label() { return "real"; }
        public double rate() { return 0; }
        public int counted() { return 0; }
        public int broken() { return 0; }
    }

    static void log(Object... values) {
        System.out.println("  log " + Arrays.toString(values));
    }

    /** The fields are a store, a label and a rate. */
    record Linker() implements ProxyLinker {
        @Override
        public boolean overrides(Method method) {
            return List.of("replaced", "toString").contains(method.getName());
        }

        @Override
        public CallSite link(ProxyMethod method) throws ReflectiveOperationException {
            MethodHandle log = lookup().findStatic(LinkedProxies.class, "log", methodType(void.class, Object[].class));
            CallSiteBuilder fields = method.builder().drop(0, 1);
            switch (method.method().getName()) {
                case "add", "save":
                    return fields.drop(1, 2).insert(0, String.class, method.method().getName())
                            .before(log.asType(methodType(void.class, String.class)))
                            .after(log.asType(methodType(void.class, Object.class, String.class))).drop(0, 1).delegate();
                case "label", "toString":
                    return fields.drop(0, 1).after(log).drop(1, 1).call(identity(String.class));
                case "rate":
                    return fields.drop(0, 2).call(identity(float.class));
                case "counted":
                    log("linking", method.type());
                    MutableCallSite site = new MutableCallSite(method.type());
                    site.setTarget(fields.constant(1).getTarget());
                    return site;
                case "broken":
                    return new ConstantCallSite(zero(int.class));
                default:
                    return fields.constant("constant");
            }
        }
    }

    static ProxyFactory<Store> factory() {
        return ProxyFactory.of(lookup(), Store.class, List.of(Store.class, String.class, float.class), new Linker());
    }

    static final class Early {
        static final ProxyFactory<Store> FACTORY = factory();
    }

    static void exercise(Store proxy, Store other) {
        Main.show("add", () -> proxy.add(2, 1L << 40));
        Main.show("fields", () -> proxy.label() + " " + other + " " + proxy.rate());
        Main.show("defaults", () -> proxy.kept() + ", " + proxy.replaced());
        Main.show("identity", () -> proxy.equals(other) + " " + (proxy.hashCode() == System.identityHashCode(proxy)) + " " + (proxy.getClass() == other.getClass()));
        Main.show("linked once", () -> proxy.counted() + other.counted());
        Main.show("broken", proxy::broken);
        try {
            proxy.save("disk");
        } catch (IOException e) {
            System.out.println(Arrays.stream(e.getStackTrace()).map(StackTraceElement::getMethodName).toList());
        }
    }

    static void run() throws Throwable {
        exercise(Early.FACTORY.newProxy(new Real(), "early", 1.5f), (Store) Early.FACTORY.constructor().invokeExact((Store) null, "other", 0f));
        ProxyFactory<Store> late = factory();
        exercise(late.newProxy(new Real(), "late", 2), late.newProxy(null, "other", 0f));
        Main.show("too few fields", () -> late.newProxy("x"));
        Main.show("wrong field", () -> Early.FACTORY.newProxy("x", "y", 1f));
        Main.show("a class", () -> ProxyFactory.of(lookup(), Real.class, List.of(), new Linker()));
        Main.show("no rights", () -> ProxyFactory.of(publicLookup(), Runnable.class, List.of(), new Linker()));
    }
}
