package java.lang.invoke;

import java.lang.reflect.Array;
import jkiln.vm.Internal;

/** The handles that call no other handle. */
@Internal
final class Primitives {
    private Primitives() {}

    static MethodHandle identity(Class<?> type) {
        return new ComposedHandle(MethodType.methodType(type, type), arguments -> arguments[0]);
    }

    static MethodHandle constant(Class<?> type, Object value) {
        return new ComposedHandle(MethodType.methodType(type), arguments -> value);
    }

    static MethodHandle throwing(MethodType type) {
        return new ComposedHandle(type, arguments -> {
            throw (Throwable) arguments[0];
        });
    }

    static MethodHandle uninitializedCallSite(MethodType type) {
        return new ComposedHandle(type, arguments -> {
            throw new IllegalStateException("uninitialized call site");
        });
    }

    static MethodHandle arrayAccess(Class<?> arrayType, MethodHandleImpl.ArrayAccess access) {
        Class<?> element = arrayType.getComponentType();
        if (element == null) {
            throw new IllegalArgumentException("not an array: " + arrayType);
        }
        if (access == MethodHandleImpl.ArrayAccess.LENGTH) {
            return new ComposedHandle(MethodType.methodType(int.class, arrayType), arguments -> Array.getLength(arguments[0]));
        }
        MethodType getter = MethodType.methodType(element, arrayType, int.class);
        if (access == MethodHandleImpl.ArrayAccess.GET) {
            return new ComposedHandle(getter, arguments -> Array.get(arguments[0], index(arguments)));
        }
        return new ComposedHandle(getter.changeReturnType(void.class).appendParameterTypes(element), arguments -> {
            if (arguments[0] instanceof Object[] objects) {
                objects[index(arguments)] = arguments[2];
            } else {
                Array.set(arguments[0], index(arguments), arguments[2]);
            }
            return null;
        });
    }

    private static int index(Object[] arguments) {
        int length = Array.getLength(arguments[0]);
        return jdk.internal.util.Preconditions.checkIndex((Integer) arguments[1], length, jdk.internal.util.Preconditions.AIOOBE_FORMATTER);
    }
}
