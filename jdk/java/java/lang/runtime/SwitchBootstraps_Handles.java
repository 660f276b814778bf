package java.lang.runtime;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** For a program that calls these bootstraps itself. The frontend links compiled switches. */
@Patch
final class SwitchBootstraps_Handles {
    @Replace
    private static MethodHandle generateTypeSwitch(MethodHandles.Lookup caller, Class<?> selectorType, Object[] labels) {
        MethodType type = MethodType.methodType(int.class, List.class, Object.class, int.class);
        try {
            return MethodHandles.lookup().findStatic(SwitchLabels.class, "firstMatch", type).bindTo(List.of(labels));
        } catch (ReflectiveOperationException e) {
            throw new InternalError(e);
        }
    }
}
