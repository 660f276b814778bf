package java.lang.invoke;

import jkiln.vm.Internal;
import sun.invoke.util.Wrapper;

/** What {@code asType} and {@code explicitCastArguments} do to each argument and to the result. */
@Internal
final class Conversion {
    private Conversion() {}

    static ComposedHandle of(MethodHandle target, MethodType type, boolean isExplicit) {
        MethodType inner = target.type();
        return new ComposedHandle(type, arguments -> {
            Object[] converted = new Object[arguments.length];
            for (int i = 0; i < converted.length; i++) {
                converted[i] = convert(arguments[i], type.parameterType(i), inner.parameterType(i), isExplicit);
            }
            return convert(ComposedHandle.call(target, converted), inner.returnType(), type.returnType(), isExplicit);
        });
    }

    static Object convert(Object value, Class<?> from, Class<?> to, boolean isExplicit) {
        if (from == to) {
            return value;
        }
        if (from == void.class || to == void.class || (value == null && isExplicit)) {
            return zero(to);
        }
        if (!to.isPrimitive()) {
            return isExplicit && to.isInterface() ? value : to.cast(value);
        }
        Wrapper wrapper = Wrapper.forPrimitiveType(to);
        java.util.Objects.requireNonNull(value);
        return isExplicit ? wrapper.cast(value, to) : wrapper.convert(value, to);
    }

    static Object zero(Class<?> type) {
        return type.isPrimitive() ? Wrapper.forPrimitiveType(type).zero() : null;
    }
}
