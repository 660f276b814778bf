package jdk.internal.vm;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Every executable can have continuations. */
@Patch
final class ContinuationSupport_Present {
    @Replace
    private static boolean isSupported0() {
        return true;
    }
}
