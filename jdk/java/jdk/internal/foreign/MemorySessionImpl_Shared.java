package jdk.internal.foreign;

import java.lang.invoke.VarHandle;
import jdk.internal.vm.annotation.ForceInline;
import jkiln.data.Features;
import jkiln.vm.Alias;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/**
 * Another thread may close a shared arena at any safepoint. HotSpot then discards the code that has checked the arena
 * before its loop; here the check stays in the loop, and no safepoint lies between it and the access.
 */
@Patch
final class MemorySessionImpl_Shared {
    @Alias Thread owner;

    @Replace
    @ForceInline
    public void checkValidStateRaw() {
        if (Features.sharedArenas && owner == null) {
            VarHandle.acquireFence();
        }
        checkOwnerAndState();
    }

    @Original("checkValidStateRaw")
    private native void checkOwnerAndState();
}
