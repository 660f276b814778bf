package java.util.concurrent;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Orders colliding keys without reflection. */
@Patch
final class ConcurrentHashMap_Trees {
    @Replace
    static Class<?> comparableClassFor(Object key) {
        return Class_Comparison.selfComparableClassOf(key);
    }
}
