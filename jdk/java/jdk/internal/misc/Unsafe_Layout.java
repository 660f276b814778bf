package jdk.internal.misc;

import java.lang.reflect.Field;
import java.lang.reflect.Field_Location;
import jdk.internal.vm.annotation.ForceInline;
import jkiln.vm.Build;
import jkiln.vm.Invoker;
import jkiln.vm.LeftOut;
import jkiln.vm.MetadataEntries;
import jkiln.vm.Patch;
import jkiln.vm.Recording;
import jkiln.vm.Replace;

/** Offsets and class operations. The builder implements the accesses themselves. */
@Patch
final class Unsafe_Layout {
    @Replace
    long objectFieldOffset0(Field field) {
        return ((Field_Location) (Object) field).offset();
    }

    /** The builder intercepts this, which spares it a list of the class's fields. */
    @Replace
    long objectFieldOffset1(Class<?> type, String name) {
        for (Field field : ((Class_Members) (Object) type).getDeclaredFields0(false)) {
            if (field.getName().equals(name)) {
                return objectFieldOffset0(field);
            }
        }
        throw new InternalError(name);
    }

    @Replace
    long staticFieldOffset0(Field field) {
        return objectFieldOffset0(field);
    }

    @Replace
    Object staticFieldBase0(Field field) {
        return ((Field_Location) (Object) field).staticBase();
    }

    @Replace
    int arrayBaseOffset0(Class<?> type) {
        return arrayIndexScale0(type) == 8 ? 16 : 12;
    }

    @Replace
    int arrayIndexScale0(Class<?> type) {
        if (type == long[].class || type == double[].class) {
            return 8;
        }
        if (type == char[].class || type == short[].class) {
            return 2;
        }
        return type == byte[].class || type == boolean[].class ? 1 : 4;
    }

    @Replace
    boolean shouldBeInitialized0(Class<?> type) {
        return !((Class_Initialization) (Object) type).isInitialized();
    }

    @Replace
    @ForceInline
    void ensureClassInitialized(Class<?> type) {
        ((Class_Initialization) (Object) type).initialize();
    }

    @Replace
    Object allocateInstance(Class<?> type) throws InstantiationException {
        if (java.lang.reflect.Modifier.isAbstract(type.getModifiers())) {
            throw new InstantiationException(type.getName());
        }
        Invoker allocator = ((Class_Members) (Object) type).allocator;
        if (allocator == null) {
            throw LeftOut.allocation(type);
        }
        if (Recording.takesAll()) {
            Recording.add(MetadataEntries.allocation(type));
        }
        return allocator.run();
    }

    @Replace
    void throwException(Throwable exception) {
        throw Build.raise(exception);
    }
}
