package java.util;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Orders colliding keys without reflection. */
@Patch
final class HashMap_Trees {
    @Replace
    static Class<?> comparableClassFor(Object key) {
        return Class_Comparison.selfComparableClassOf(key);
    }
}
