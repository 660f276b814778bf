package java.lang.invoke;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import jdk.internal.vm.annotation.Stable;
import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Patch;
import static java.lang.invoke.MethodHandleNatives.Constants.*;

/** A resolved name holds its reflective member, where the JVM would hold a pointer of its own. */
@Patch
final class MemberName_Member {
    // These change only while the name is resolved.
    @Alias @Benign Class<?> clazz;
    @Alias @Benign int flags;
    @Alias @Benign String name;
    @Alias @Benign Object type;
    @Stable Member member;

    /** {@code requested} is the reference kind that was asked for, or zero for the member's natural one. */
    void bind(Member resolved, byte requested) {
        member = resolved;
        clazz = resolved.getDeclaringClass();
        int modifiers = resolved.getModifiers();
        boolean isStatic = Modifier.isStatic(modifiers);
        int sort;
        int kind;
        if (resolved instanceof Field) {
            boolean isTrusted = Modifier.isFinal(modifiers) && (isStatic || clazz.isHidden() || clazz.isRecord());
            sort = MN_IS_FIELD | (isTrusted ? MN_TRUSTED_FINAL : 0);
            boolean isSetter = requested == REF_putField || requested == REF_putStatic;
            kind = (isStatic ? REF_getStatic : REF_getField) + (isSetter ? REF_putField - REF_getField : 0);
        } else if (resolved instanceof Constructor) {
            sort = MN_IS_CONSTRUCTOR;
            kind = REF_invokeSpecial;
        } else {
            sort = MN_IS_METHOD;
            int virtual = clazz.isInterface() ? REF_invokeInterface : REF_invokeVirtual;
            kind = isStatic ? REF_invokeStatic : requested == REF_invokeSpecial ? REF_invokeSpecial : virtual;
        }
        flags = modifiers | sort | kind << MN_REFERENCE_KIND_SHIFT;
    }
}
