package java.lang.invoke;

import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Mutable;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** No compiled code depends on a call site's target, so changing it is a plain store. */
@Patch
final class CallSite_Target {
    @Alias @Mutable MethodHandle target;

    @Alias
    native void checkTargetChange(MethodHandle newTarget);

    /** Every target has the same. */
    @Alias
    @Benign
    native MethodType type();

    @Replace
    MethodHandle makeUninitializedCallSite(MethodType type) {
        return new Primitives.Boxed(type, arguments -> uninitializedCallSite(arguments));
    }

    @Alias
    static native Object uninitializedCallSite(Object[] arguments);

    @Replace
    MethodHandle makeDynamicInvoker() {
        return new Combinators.Following((CallSite) (Object) this);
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
