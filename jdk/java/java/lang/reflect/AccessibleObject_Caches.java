package java.lang.reflect;

import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Patch;

/** Access checks only read the module graph, and remember their last caller. */
@Patch
final class AccessibleObject_Caches {
    @Alias
    @Benign
    native boolean checkCanSetAccessible(Class<?> caller, Class<?> declaringClass, boolean throwIfDenied);

    @Alias
    @Benign
    native boolean verifyAccess(Class<?> caller, Class<?> memberClass, Class<?> targetClass, int modifiers);
}
