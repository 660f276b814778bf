package java.lang;

import jkiln.vm.Build;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Until there is a hook to run, the system's default action for a signal ends the process just as well. */
@Patch
public final class Terminator_Lazy {
    private Terminator_Lazy() {}

    /** It takes the lock of {@code Signal.handle}, which calls it too. */
    @Replace
    public static void setup() {
        if (!Build.isBuildTime()) {
            synchronized (jdk.internal.misc.Signal.class) {
                installHandlers();
            }
        }
    }

    @Original("setup")
    private static native void installHandlers();
}
