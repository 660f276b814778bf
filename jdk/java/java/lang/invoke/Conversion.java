package java.lang.invoke;

import java.util.Objects;
import jkiln.vm.Benign;
import jkiln.vm.Internal;
import sun.invoke.util.Wrapper;

/** What {@code asType} and {@code explicitCastArguments} do to each argument and to the result. */
@Internal
final class Conversion extends ComposedHandle {
    private final MethodHandle target;
    private final boolean isExplicit;

    Conversion(MethodHandle target, MethodType type, boolean isExplicit) {
        super(type);
        this.target = target;
        this.isExplicit = isExplicit;
    }

    @Override
    Object apply(Object[] arguments) throws Throwable {
        Class<?>[] from = type().ptypes(), to = target.type().ptypes();
        Object[] converted = arguments;
        for (int i = 0; i < converted.length; i++) {
            Object value = convert(arguments[i], from[i], to[i], isExplicit);
            if (value != arguments[i]) {
                converted = converted == arguments ? arguments.clone() : converted;
                converted[i] = value;
            }
        }
        return convert(call(target, converted), target.type().returnType(), type().returnType(), isExplicit);
    }

    static Object convert(Object value, Class<?> from, Class<?> to, boolean isExplicit) {
        if (from == to) {
            return value;
        }
        if (from == void.class || to == void.class || (value == null && isExplicit)) {
            return zero(to);
        }
        if (to.isPrimitive()) {
            return toPrimitive(Objects.requireNonNull(value), to, isExplicit);
        }
        return isExplicit && to.isInterface() ? value : to.cast(value);
    }

    @Benign
    private static Object toPrimitive(Object value, Class<?> to, boolean isExplicit) {
        Wrapper wrapper = Wrapper.forPrimitiveType(to);
        if (value.getClass() == wrapper.wrapperType()) {
            return value;
        }
        return isExplicit ? wrapper.cast(value, to) : wrapper.convert(value, to);
    }

    static Object zero(Class<?> type) {
        return type.isPrimitive() ? Wrapper.forPrimitiveType(type).zero() : null;
    }
}
