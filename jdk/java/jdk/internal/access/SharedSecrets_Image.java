package jdk.internal.access;

import jdk.internal.vm.annotation.ForceInline;
import jkiln.vm.Benign;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** A class registers its secrets as it is initialized, and each getter initializes that class first. */
@Patch
@Benign
final class SharedSecrets_Image {
    /** Inlined, so that the class is a constant. */
    @Replace
    @ForceInline
    static void ensureClassInitialized(Class<?> type) {
        ((Class_Initialization) (Object) type).initialize();
    }
}
