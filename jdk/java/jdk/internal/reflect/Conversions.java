package jdk.internal.reflect;

import java.lang.reflect.InvocationTargetException;
import jkiln.vm.Internal;

/** The conversions that reflection applies to arguments and stored values. */
public final class Conversions {
    public static final Object MISMATCH = new Object();

    private Conversions() {}

    @Internal
    public static Object[] arguments(Object[] arguments, Class<?>[] parameterTypes) {
        int count = arguments == null ? 0 : arguments.length;
        if (count != parameterTypes.length) {
            throw wrongCount(count, parameterTypes.length);
        }
        Object[] converted = new Object[count];
        for (int i = 0; i < count; i++) {
            converted[i] = argument(arguments[i], parameterTypes[i]);
        }
        return converted;
    }

    @Internal
    static Object argument(Object argument, Class<?> type) {
        Object converted = convert(argument, type);
        if (converted == MISMATCH) {
            throw argument == null
                    ? new IllegalArgumentException(new NullPointerException())
                    : new IllegalArgumentException("argument type mismatch");
        }
        return converted;
    }

    @Internal
    static RuntimeException wrongCount(int count, int expected) {
        return new IllegalArgumentException("wrong number of arguments: " + count + " expected: " + expected);
    }

    @Internal
    public static RuntimeException wrongReceiver(Object receiver, Class<?> declaring) {
        return new IllegalArgumentException(
                "object of type " + receiver.getClass().getName() + " is not an instance of " + declaring.getName());
    }

    @Internal
    public static InvocationTargetException thrownByTarget(Throwable failure) {
        return new InvocationTargetException(failure);
    }

    /** The value, widened and boxed as exactly {@code type} if that is primitive; or {@link #MISMATCH}. */
    public static Object convert(Object value, Class<?> type) {
        if (!type.isPrimitive()) {
            return value == null || type.isInstance(value) ? value : MISMATCH;
        }
        if (value instanceof Boolean) {
            return type == boolean.class ? value : MISMATCH;
        }
        if (value instanceof Character character) {
            return type == char.class ? value : widen(character, int.class, type);
        }
        if (value instanceof Byte number) {
            return type == byte.class ? value : widen(number, short.class, type);
        }
        if (value instanceof Short number) {
            return type == short.class ? value : widen(number, int.class, type);
        }
        if (value instanceof Integer number) {
            return type == int.class ? value : widen(number, long.class, type);
        }
        if (value instanceof Long number) {
            return type == long.class ? value : widen(number, long.class, type);
        }
        if (value instanceof Float number && type == double.class) {
            return Double.valueOf(number.floatValue());
        }
        return (value instanceof Float && type == float.class) || (value instanceof Double && type == double.class)
                ? value : MISMATCH;
    }

    private static Object widen(long value, Class<?> narrowest, Class<?> type) {
        if (type == short.class && narrowest == short.class) {
            return Short.valueOf((short) value);
        }
        if (type == int.class && narrowest != long.class) {
            return Integer.valueOf((int) value);
        }
        if (type == long.class) {
            return Long.valueOf(value);
        }
        if (type == float.class) {
            return Float.valueOf(value);
        }
        return type == double.class ? Double.valueOf(value) : MISMATCH;
    }
}
