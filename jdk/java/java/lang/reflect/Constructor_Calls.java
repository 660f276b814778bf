package java.lang.reflect;

import jdk.internal.reflect.CallerSensitive;
import jdk.internal.reflect.Reflection;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jkiln.vm.Alias;
import jkiln.vm.Internal;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** For a constant constructor, the builder replaces {@link #checkCaller} and {@link #call}. */
@Patch
final class Constructor_Calls {
    @Alias Class<?> clazz;
    @Alias int modifiers;

    @Replace
    @ForceInline
    @CallerSensitive
    Object newInstance(Object[] arguments) throws ReflectiveOperationException {
        if (!((AccessibleObject) (Object) this).override) {
            checkCaller(Reflection.getCallerClass());
        }
        return call(arguments);
    }

    @Internal
    @DontInline
    private void checkCaller(Class<?> caller) throws IllegalAccessException {
        ((AccessibleObject) (Object) this).checkAccess(caller, clazz, clazz, modifiers);
    }

    @Internal
    @DontInline
    private Object call(Object[] arguments) throws ReflectiveOperationException {
        return ((Constructor<?>) (Object) this).newInstanceWithCaller(arguments, false, null);
    }
}
