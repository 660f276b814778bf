package java.lang.invoke;

import java.lang.invoke.VarHandle.AccessMode;
import java.util.function.BiFunction;
import jkiln.vm.Build;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** An access calls the method handle of its mode, which can be lowered only if it exists at build time. */
@Patch
final class IndirectVarHandle_Modes {
    @Original("<init>")
    private native void constructLazily(VarHandle target, Class<?> value, Class<?>[] coordinates,
            BiFunction<AccessMode, MethodHandle, MethodHandle> adapter, VarForm form, boolean exact);

    @Replace("<init>")
    private void construct(VarHandle target, Class<?> value, Class<?>[] coordinates,
            BiFunction<AccessMode, MethodHandle, MethodHandle> adapter, VarForm form, boolean exact) {
        constructLazily(target, value, coordinates, adapter, form, exact);
        for (int mode = 0; Build.isBuildTime() && mode < AccessMode.COUNT; mode++) {
            if (target.isAccessModeSupported(AccessMode.valueFromOrdinal(mode))) {
                ((VarHandle) (Object) this).getMethodHandle(mode);
            }
        }
    }
}
