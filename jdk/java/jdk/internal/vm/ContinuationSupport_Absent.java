package jdk.internal.vm;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Without continuations, the JDK gives each virtual thread a thread of the system. */
@Patch
final class ContinuationSupport_Absent {
    @Replace
    private static boolean isSupported0() {
        return false;
    }
}
