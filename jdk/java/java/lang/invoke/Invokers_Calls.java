package java.lang.invoke;

import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Builds the handles that call their first argument, without lambda forms. */
@Patch
@Benign
final class Invokers_Calls {
    @Alias MethodType targetType;

    @Replace
    MethodHandle makeExactOrGeneralInvoker(boolean isExact) {
        return Combinators.invoker(targetType, isExact);
    }

    @Replace
    MethodHandle makeVarHandleMethodInvoker(VarHandle.AccessMode mode, boolean isExact) {
        throw ComposedHandle.noForms();
    }
}
