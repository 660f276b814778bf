package java.lang;

import java.lang.ref.SoftReference;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import jdk.internal.reflect.ConstantPool;
import jkiln.vm.Alias;
import jkiln.vm.Computed;
import jkiln.vm.Invoker;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Reset;
import jkiln.vm.Unsupported;

/**
 * The members that reflection sees. Each list is an array; or the name of a class that it needs and the class path
 * lacks; or null, if the builder saw no sign that the program asks for it.
 */
@Patch
@SuppressWarnings("exports") // Only support code sees what a patch adds.
public final class Class_Members {
    @Computed Object fields;
    @Computed Object methods;
    @Computed Object constructors;
    @Computed Object recordComponents;
    @Computed byte[] annotations;
    @Computed byte[] typeAnnotations;
    /** Makes an instance without calling a constructor. */
    @Computed public Invoker allocator;

    @Alias @Reset SoftReference<?> reflectionData;
    @Alias @Reset Constructor<?> cachedConstructor;

    private Class_Members() {}

    @Alias
    native String getName();

    @Replace
    public Field[] getDeclaredFields0(boolean publicOnly) {
        return select((Field[]) require(fields, "The list of fields of"), publicOnly);
    }

    @Replace
    public Method[] getDeclaredMethods0(boolean publicOnly) {
        return select((Method[]) require(methods, "The list of methods of"), publicOnly);
    }

    @Replace
    public Constructor<?>[] getDeclaredConstructors0(boolean publicOnly) {
        return select((Constructor<?>[]) require(constructors, "The list of constructors of"), publicOnly);
    }

    @Replace
    RecordComponent[] getRecordComponents0() {
        return ((RecordComponent[]) require(recordComponents, "The list of components of")).clone();
    }

    @Replace
    byte[] getRawAnnotations() {
        return annotations;
    }

    @Replace
    byte[] getRawTypeAnnotations() {
        return typeAnnotations;
    }

    @Replace
    ConstantPool getConstantPool() {
        return new ConstantPool();
    }

    private Object require(Object list, String what) {
        if (list == null) {
            throw Unsupported.leftOut(what, getName());
        }
        if (list instanceof String missing) {
            throw new NoClassDefFoundError(missing);
        }
        return list;
    }

    private static <T extends Member> T[] select(T[] members, boolean publicOnly) {
        T[] selected = members.clone();
        int count = 0;
        for (T member : members) {
            if (!publicOnly || Modifier.isPublic(member.getModifiers())) {
                selected[count++] = member;
            }
        }
        return java.util.Arrays.copyOf(selected, count);
    }
}
