package java.lang.reflect;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import jkiln.vm.Benign;
import jkiln.vm.Build;
import jkiln.vm.LeftOut;
import jkiln.vm.MetadataEntries;
import jkiln.vm.Recording;

/** An empty instance of each class that the builder has defined to implement interfaces. New instances copy it. */
public final class ProxyPrototypes {
    /** By the interfaces, and then the superclass. Only the builder adds to it. */
    private static final HashMap<List<Class<?>>, Object> KNOWN = new HashMap<>();

    private ProxyPrototypes() {}

    @Benign
    public static Object of(Class<?> superclass, Class<?>[] interfaces) {
        Class<?>[] supertypes = Arrays.copyOf(interfaces, interfaces.length + 1);
        supertypes[interfaces.length] = superclass;
        List<Class<?>> key = List.of(supertypes);
        Object prototype = KNOWN.get(key);
        if (prototype != null) {
            if (Recording.takesAll()) {
                Recording.add(MetadataEntries.proxy(interfaces));
            }
            return prototype;
        }
        check(key.subList(0, interfaces.length));
        prototype = Build.isBuildTime() ? define(superclass, interfaces) : null;
        if (prototype == null) {
            throw LeftOut.proxy(interfaces);
        }
        KNOWN.put(key, prototype);
        return prototype;
    }

    private static void check(List<Class<?>> interfaces) {
        String restrictedPackage = null;
        for (int i = 0; i < interfaces.size(); i++) {
            Class<?> type = interfaces.get(i);
            String fault = !type.isInterface() ? " is not an interface"
                    : type.isHidden() ? " is a hidden interface"
                    : type.isSealed() ? " is a sealed interface" : null;
            if (fault != null) {
                throw new IllegalArgumentException(type.getName().concat(fault));
            }
            if (interfaces.indexOf(type) < i) {
                throw new IllegalArgumentException("repeated interface: ".concat(type.getName()));
            }
            if (!Modifier.isPublic(type.getModifiers())) {
                if (restrictedPackage != null && !restrictedPackage.equals(type.getPackageName())) {
                    throw new IllegalArgumentException("cannot have non-public interfaces in different packages");
                }
                restrictedPackage = type.getPackageName();
            }
        }
    }

    /** The builder implements this. It gives null if a method needs a missing class. */
    private static native Object define(Class<?> superclass, Class<?>[] interfaces);
}
