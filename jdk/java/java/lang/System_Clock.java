package java.lang;

import jkiln.vm.Build;
import jkiln.vm.Patch;
import jkiln.vm.Platform;
import jkiln.vm.Replace;

/** Gives initializers that only seed something from the clock a value to boot with. */
@Patch
final class System_Clock {
    @Replace
    public static long nanoTime() {
        return Build.isBooting() ? 0 : Platform.nanoTime();
    }

    @Replace
    public static long currentTimeMillis() {
        return Build.isBooting() ? 0 : Platform.currentTimeMillis();
    }
}
