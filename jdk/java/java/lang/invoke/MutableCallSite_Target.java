package java.lang.invoke;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** HotSpot makes other threads see a new target by recompiling their code. Here no read may be hoisted from a loop. */
@Patch
final class MutableCallSite_Target {
    @Replace
    MethodHandle getTarget() {
        return ((CallSite) (Object) this).getTargetVolatile();
    }
}
