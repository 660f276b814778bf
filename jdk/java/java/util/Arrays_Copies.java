package java.util;

import jdk.internal.vm.annotation.ForceInline;
import jkiln.vm.Build;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** A copy of the same class needs no reflection. Inlined, so that the analysis knows the copy's class. */
@Patch
final class Arrays_Copies {
    @Replace
    @ForceInline
    static <T> T[] copyOf(T[] original, int length) {
        T[] copy = Build.newArrayLike(original, length);
        System.arraycopy(original, 0, copy, 0, Math.min(length, original.length));
        return copy;
    }
}
