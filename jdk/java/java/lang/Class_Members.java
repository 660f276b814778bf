package java.lang;

import java.lang.ref.SoftReference;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.MemberTable;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import jdk.internal.reflect.ConstantPool;
import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Computed;
import jkiln.vm.Invoker;
import jkiln.vm.LeftOut;
import jkiln.vm.MetadataEntries;
import jkiln.vm.Patch;
import jkiln.vm.Recording;
import jkiln.vm.Replace;
import jkiln.vm.Reset;

/** The members that reflection sees. Each list is null if the builder saw no sign that the program asks for it. */
@Patch
@SuppressWarnings("exports") // Only support code sees what a patch adds.
public final class Class_Members {
    @Computed public MemberTable fields;
    @Computed public MemberTable methods;
    @Computed public MemberTable constructors;
    /** An array; or the name of a class that it needs, and the class path lacks. */
    @Computed Object recordComponents;
    @Computed byte[] annotations;
    @Computed byte[] typeAnnotations;
    /** Makes an instance without calling a constructor. */
    @Computed public Invoker allocator;

    @Alias @Reset SoftReference<?> reflectionData;
    @Alias @Reset Constructor<?> cachedConstructor;

    private Class_Members() {}

    // An initializer may look a member up at build time, which makes it a constant.
    @Alias @Benign native Field getField(String name);
    @Alias @Benign native Method getMethod(String name, Class<?>[] parameters);
    @Alias @Benign native Constructor<?> getConstructor(Class<?>[] parameters);
    @Alias @Benign native Constructor<?> getDeclaredConstructor(Class<?>[] parameters);

    private Class<?> asClass() {
        return (Class<?>) (Object) this;
    }

    private boolean hasNoMembers() {
        return asClass().isArray() || asClass().isPrimitive();
    }

    @Replace
    public Field[] getDeclaredFields0(boolean publicOnly) {
        return hasNoMembers() ? new Field[0] : MemberTable.fields(fields, asClass(), publicOnly);
    }

    @Replace
    public Method[] getDeclaredMethods0(boolean publicOnly) {
        return hasNoMembers() ? new Method[0] : MemberTable.methods(methods, asClass(), publicOnly);
    }

    @Replace
    public Constructor<?>[] getDeclaredConstructors0(boolean publicOnly) {
        return hasNoMembers() ? new Constructor<?>[0] : MemberTable.constructors(constructors, asClass(), publicOnly);
    }

    @Replace
    RecordComponent[] getRecordComponents0() {
        if (recordComponents == null) {
            throw LeftOut.members(asClass());
        }
        if (recordComponents instanceof String missing) {
            throw new NoClassDefFoundError(missing);
        }
        if (Recording.takesAll()) {
            Recording.add(MetadataEntries.type(asClass().getName(), ""));
        }
        return ((RecordComponent[]) recordComponents).clone();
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
}
