package java.io;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** A default serial version depends on whether the class has a static initializer. */
@Patch
final class ObjectStreamClass_Image {
    /** HotSpot initializes the class to find out. */
    @Replace
    static boolean hasStaticInitializer(Class<?> type) {
        ((Class_Initialization) (Object) type).initialize();
        return ((Class_Shape) (Object) type).hasInitializer;
    }
}
