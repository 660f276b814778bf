package java.lang.invoke;

import jkiln.vm.Alias;
import jkiln.vm.Internal;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Builds the handles that call their first argument, without lambda forms. */
@Patch
@Internal
final class Invokers_Calls {
    @Alias MethodType targetType;

    @Replace
    MethodHandle makeExactOrGeneralInvoker(boolean isExact) {
        return new Combinators.Invoking(targetType, isExact);
    }

    @Replace
    MethodHandle makeVarHandleMethodInvoker(VarHandle.AccessMode mode, boolean isExact) {
        MethodType type = targetType.insertParameterTypes(0, VarHandle.class);
        return new Primitives.Boxed(type, arguments -> access(mode, isExact, type, arguments));
    }

    private Object access(VarHandle.AccessMode mode, boolean isExact, MethodType type, Object[] arguments) throws Throwable {
        VarHandle handle = (VarHandle) arguments[0];
        if (isExact || handle.exact) {
            ((VarHandle_Modes) (Object) handle).checkExact(mode.ordinal(), targetType.toMethodDescriptorString(), targetType.toString());
        }
        MethodHandle access = handle.getMethodHandle(mode.ordinal()).asType(type);
        return ComposedHandle.call(access, Combinators.splice(arguments, 0, 1, handle.asDirect()));
    }
}
