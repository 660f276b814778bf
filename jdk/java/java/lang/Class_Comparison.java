package java.lang;

import jkiln.vm.Computed;
import jkiln.vm.Patch;

/** Tells hash tables what they would otherwise learn by parsing generic signatures. */
@Patch
public final class Class_Comparison {
    /** The class is a {@code C} that itself declares {@code implements Comparable<C>}. */
    @Computed boolean comparesWithItself;

    private Class_Comparison() {}

    public static Class<?> selfComparableClassOf(Object key) {
        return key instanceof Comparable && ((Class_Comparison) (Object) key.getClass()).comparesWithItself
                ? key.getClass()
                : null;
    }
}
