package java.lang.ref;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** As under {@code --finalization=disabled}. */
@Patch
final class Finalizer_Disabled {
    @Replace
    private static boolean isFinalizationEnabled() {
        return false;
    }
}
