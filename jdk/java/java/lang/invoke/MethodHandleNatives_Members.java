package java.lang.invoke;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Field_Location;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import jkiln.vm.Benign;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Resolves the members that handles name, from the lists that reflection uses. */
@Patch
@Benign
final class MethodHandleNatives_Members {
    @Replace
    static void init(MemberName name, Object member) {
        ((MemberName_Member) (Object) name).bind((Member) member, (byte) 0);
    }

    @Replace
    static void expand(MemberName name) {}

    @Replace
    static MemberName resolve(MemberName name, Class<?> caller, int lookupMode, boolean speculative) {
        Member member = find(name.getDeclaringClass(), name);
        if (member == null && name.getDeclaringClass().isInterface() && name.isMethod()) {
            member = find(Object.class, name);
        }
        if (member == null && speculative) {
            return null;
        }
        if (member == null) {
            throw name.isField() ? new NoSuchFieldError(name.getName()) : new NoSuchMethodError(name.getName());
        }
        byte kind = name.getReferenceKind();
        if (!name.isField() && MethodHandleNatives.refKindIsStatic(kind) != Modifier.isStatic(member.getModifiers())) {
            throw new IncompatibleClassChangeError(name.getName());
        }
        ((MemberName_Member) (Object) name).bind(member, kind);
        return name;
    }

    private static Member find(Class<?> type, MemberName name) {
        Member found = findDeclared((Class_Members) (Object) type, name);
        if (found != null || name.isConstructor()) {
            return found;
        }
        if (type.getSuperclass() != null) {
            found = find(type.getSuperclass(), name);
        }
        for (Class<?> superinterface : type.getInterfaces()) {
            found = found != null ? found : find(superinterface, name);
        }
        return found;
    }

    private static Member findDeclared(Class_Members type, MemberName name) {
        if (name.isField()) {
            for (Field field : type.getDeclaredFields0(false)) {
                if (field.getName().equals(name.getName()) && field.getType() == name.getFieldType()) {
                    return field;
                }
            }
            return null;
        }
        MethodType wanted = name.getMethodType();
        Executable[] candidates = name.isConstructor() ? type.getDeclaredConstructors0(false) : type.getDeclaredMethods0(false);
        for (Executable candidate : candidates) {
            boolean matches = candidate instanceof Method method
                    ? method.getName().equals(name.getName()) && method.getReturnType() == wanted.returnType()
                    : candidate instanceof Constructor;
            if (matches && Arrays.equals(candidate.getParameterTypes(), wanted.ptypes())) {
                return candidate;
            }
        }
        return null;
    }

    private static Field_Location location(MemberName name) {
        return (Field_Location) (Object) ((MemberName_Member) (Object) name).member;
    }

    @Replace
    static long objectFieldOffset(MemberName name) {
        return location(name).offset();
    }

    @Replace
    static long staticFieldOffset(MemberName name) {
        return location(name).offset();
    }

    @Replace
    static Object staticFieldBase(MemberName name) {
        return location(name).staticBase();
    }
}
