package jdk.internal.misc;

import jdk.internal.foreign.MemorySessionImpl;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Closing a shared arena. */
@Patch
final class ScopedMemoryAccess_Closing {
    @Replace
    void closeScope0(MemorySessionImpl session, ScopedMemoryAccess.ScopedAccessError error) {
        awaitAccesses();
    }

    /** Returns once every other thread has passed a safepoint, and so has ended an access that it had begun. */
    private static native void awaitAccesses();
}
