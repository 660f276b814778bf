package jdk.internal.reflect;

import java.lang.reflect.Method;
import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** What the JVM knows about a class's access. */
@Patch
final class Reflection_Image {
    @Alias
    @Benign
    static native void registerFieldsToFilter(Class<?> type, java.util.Set<String> names);

    @Replace
    static int getClassAccessFlags(Class<?> type) {
        return ((Class_Shape) (Object) type).accessFlags;
    }

    @Replace
    static boolean areNestMates(Class<?> first, Class<?> second) {
        return first.getNestHost() == second.getNestHost();
    }

    /** The original parses annotations. An invoker calls such a method like any other. */
    @Replace
    static boolean isCallerSensitive(Method method) {
        return false;
    }
}
