package java.lang.reflect;

import java.util.HashMap;
import java.util.List;

/** An instance of each proxy class. Only the builder adds to it. */
final class ProxyPrototypes {
    static final HashMap<List<Class<?>>, Object> BY_INTERFACES = new HashMap<>();

    private ProxyPrototypes() {}
}
