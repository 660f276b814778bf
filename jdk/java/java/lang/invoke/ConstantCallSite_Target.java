package java.lang.invoke;

import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Stable;
import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The inherited target is never folded, since other sites change theirs. This copy of it is. */
@Patch
final class ConstantCallSite_Target {
    @Stable @Benign private MethodHandle constantTarget;

    @Original("<init>")
    private native void constructWith(MethodHandle target);

    @Replace("<init>")
    private void construct(MethodHandle target) {
        constructWith(target);
        constantTarget = target;
    }

    @Original("getTarget")
    private native MethodHandle inheritedTarget();

    @Replace
    @ForceInline
    MethodHandle getTarget() {
        return constantTarget != null ? constantTarget : inheritedTarget();
    }

    @Alias
    @ForceInline
    native MethodHandle dynamicInvoker();
}
