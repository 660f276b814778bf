package java.lang.invoke;

import jkiln.vm.Alias;
import jkiln.vm.Internal;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Such a handle differs from its target only in how it adapts and describes itself. */
@Patch
abstract class DelegatingMethodHandle_Calls {
    @Replace("<clinit>")
    static void initialize() {}

    @Replace
    static LambdaForm chooseDelegatingForm(MethodHandle target) {
        return null;
    }

    @Alias
    abstract MethodHandle getTarget();

    @Internal
    Object apply(Object[] arguments) throws Throwable {
        return ComposedHandle.call(getTarget(), arguments);
    }
}
