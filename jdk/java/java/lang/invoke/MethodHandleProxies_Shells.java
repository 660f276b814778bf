package java.lang.invoke;

import java.lang.reflect.Modifier;
import java.util.Objects;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** A wrapper instance is a {@link Shell}. */
@Patch
final class MethodHandleProxies_Shells {
    /** The original's caches are for generating classes. */
    @Replace("<clinit>")
    static void initialize() {}

    @Replace
    static Object asInterfaceInstance(Class<?> type, MethodHandle target) {
        String fault = !type.isInterface() || !Modifier.isPublic(type.getModifiers()) ? "not a public interface"
                : type.isSealed() ? "a sealed interface"
                : type.isHidden() ? "a hidden interface" : null;
        if (fault != null) {
            throw MethodHandleStatics.newIllegalArgumentException(fault, type.getName());
        }
        return new WrapperLinker(type, Objects.requireNonNull(target)).newInstance();
    }

    @Replace
    static boolean isWrapperInstance(Object object) {
        return Shell.originOf(object) instanceof WrapperLinker;
    }

    @Replace
    static MethodHandle wrapperInstanceTarget(Object object) {
        return linkerOf(object).target;
    }

    @Replace
    static Class<?> wrapperInstanceType(Object object) {
        return linkerOf(object).type;
    }

    private static WrapperLinker linkerOf(Object object) {
        if (Shell.originOf(object) instanceof WrapperLinker linker) {
            return linker;
        }
        throw new IllegalArgumentException("not a wrapper instance: " + object);
    }
}
