package java.lang;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Build;
import jkiln.vm.Internal;
import jkiln.vm.MemberNames;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/**
 * Lookups by name in a class whose members are not listed, which succeed in saying that there is no such member. An
 * initializer may look a member up at build time, which makes it a constant.
 */
@Patch
final class Class_Probes {
    private Class_Probes() {}

    @Alias
    private native String methodToString(String name, Class<?>[] parameters);

    private boolean isUnlisted(boolean isField) {
        Class_Members members = (Class_Members) (Object) this;
        return !Build.isBuildTime() && (isField ? members.fields : members.methods) == null;
    }

    @Replace
    @Benign
    public Field getDeclaredField(String name) throws NoSuchFieldException {
        if (isUnlisted(true) && MemberNames.lacks((Class<?>) (Object) this, true, name)) {
            throw new NoSuchFieldException(name);
        }
        return listedField(name);
    }

    @Original("getDeclaredField")
    @Internal
    private native Field listedField(String name) throws NoSuchFieldException;

    @Replace
    @Benign
    public Method getDeclaredMethod(String name, Class<?>... parameters) throws NoSuchMethodException {
        if (isUnlisted(false) && MemberNames.lacks((Class<?>) (Object) this, false, name)) {
            throw new NoSuchMethodException(methodToString(name, parameters));
        }
        return listedMethod(name, parameters);
    }

    @Original("getDeclaredMethod")
    @Internal
    private native Method listedMethod(String name, Class<?>... parameters) throws NoSuchMethodException;

    @Replace
    private Field getField0(String name) {
        Class_Probes heir = firstToSearch(true, name);
        return heir == null ? null : heir.publicField(name);
    }

    @Original("getField0")
    @Internal
    private native Field publicField(String name);

    @Replace
    private Method getMethod0(String name, Class<?>[] parameters) {
        Class_Probes heir = firstToSearch(false, name);
        return heir == null ? null : heir.publicMethod(name, parameters);
    }

    @Original("getMethod0")
    @Internal
    private native Method publicMethod(String name, Class<?>[] parameters);

    /** Passes over the classes that add nothing of that name to what they inherit. */
    private Class_Probes firstToSearch(boolean isField, String name) {
        Class<?> type = (Class<?>) (Object) this;
        while (type != null && ((Class_Probes) (Object) type).isUnlisted(isField)
                && MemberNames.lacksWithInterfaces(type, isField, name)) {
            type = type.getSuperclass();
        }
        return (Class_Probes) (Object) type;
    }
}
