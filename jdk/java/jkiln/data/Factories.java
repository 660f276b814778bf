package jkiln.data;

import java.util.HashMap;
import java.util.Set;
import jkiln.vm.Invoker;

/** Makes the JDK classes that are chosen by name, without reflection. Only those that the builder saw a need for. */
public final class Factories {
    public static final Factories CHARSETS = new Factories();
    public static final Factories SECURITY_PROVIDERS = new Factories();

    /** Null while there are none, so that the analysis drops the lookup. */
    private HashMap<String, Invoker> constructors;

    private Factories() {}

    /** Null if the name is unknown. */
    public Object create(String name) {
        Invoker constructor = constructors == null ? null : constructors.get(name);
        return constructor == null ? null : constructor.run();
    }

    public Set<String> names() {
        return constructors == null ? Set.of() : constructors.keySet();
    }

    /** The builder calls this. */
    private static void add(Factories factories, String name, Invoker constructor) {
        if (factories.constructors == null) {
            factories.constructors = new HashMap<>();
        }
        factories.constructors.putIfAbsent(name, constructor);
    }
}
