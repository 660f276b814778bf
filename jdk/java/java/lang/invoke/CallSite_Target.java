package java.lang.invoke;

import jkiln.vm.Alias;
import jkiln.vm.Mutable;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** No compiled code depends on a call site's target, so changing it is a plain store. */
@Patch
final class CallSite_Target {
    @Alias @Mutable MethodHandle target;

    @Alias
    native void checkTargetChange(MethodHandle newTarget);

    @Replace
    MethodHandle makeUninitializedCallSite(MethodType type) {
        return Primitives.uninitializedCallSite(type);
    }

    @Replace
    void setTargetNormal(MethodHandle newTarget) {
        checkTargetChange(newTarget);
        VarHandle.releaseFence();
        target = newTarget;
    }

    @Replace
    void setTargetVolatile(MethodHandle newTarget) {
        setTargetNormal(newTarget);
        VarHandle.fullFence();
    }

    @Replace
    MethodHandle getTargetVolatile() {
        MethodHandle current = target;
        VarHandle.acquireFence();
        return current;
    }
}
