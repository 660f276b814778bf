package java.lang.invoke;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collections;
import jdk.internal.util.Preconditions;
import jkiln.vm.Internal;

/** The handles that call no other handle. */
final class Primitives {
    private Primitives() {}

    static MethodHandle constant(Class<?> type, Object value) {
        return type == void.class ? new Identity(type) : Combinators.insert(new Identity(type), 0, new Object[] {value});
    }

    /** For {@code void}, it takes nothing. */
    @Internal
    static final class Identity extends ComposedHandle {
        Identity(Class<?> type) {
            super(type == void.class ? MethodType.methodType(type) : MethodType.methodType(type, type));
        }

        @Override
        Object apply(Object[] arguments) {
            return arguments.length == 0 ? null : arguments[0];
        }
    }

    @Internal
    static final class Throwing extends ComposedHandle {
        Throwing(MethodType type) {
            super(type);
        }

        @Override
        Object apply(Object[] arguments) throws Throwable {
            throw (Throwable) arguments[0];
        }
    }

    /** An array of its arguments. */
    @Internal
    static final class Gathering extends ComposedHandle {
        Gathering(Class<?> arrayType, int length) {
            super(MethodType.methodType(arrayType, Collections.<Class<?>>nCopies(length, arrayType.getComponentType())));
        }

        @Override
        Object apply(Object[] arguments) {
            Class<?> arrayType = type().returnType();
            if (arrayType == Object[].class) {
                return Arrays.copyOf(arguments, arguments.length);
            }
            Object array = Array.newInstance(arrayType.getComponentType(), arguments.length);
            for (int i = 0; i < arguments.length; i++) {
                Array.set(array, i, arguments[i]);
            }
            return array;
        }
    }

    /** With one parameter it gives the length, with two an element, and with three it stores one. */
    @Internal
    static final class ArrayAccess extends ComposedHandle {
        ArrayAccess(MethodType type) {
            super(type);
        }

        @Override
        Object apply(Object[] arguments) {
            int length = Array.getLength(arguments[0]);
            if (arguments.length == 1) {
                return length;
            }
            int index = Preconditions.checkIndex((Integer) arguments[1], length, Preconditions.AIOOBE_FORMATTER);
            if (arguments.length == 2) {
                return Array.get(arguments[0], index);
            }
            if (arguments[0] instanceof Object[] objects) {
                objects[index] = arguments[2];
            } else {
                Array.set(arguments[0], index, arguments[2]);
            }
            return null;
        }
    }

    /** One access mode of its first argument, which is a {@code VarHandle} that adapts no other. */
    @Internal
    static final class VariableAccess extends ComposedHandle {
        private final int mode;

        VariableAccess(MethodType type, int mode) {
            super(type);
            this.mode = mode;
        }

        @Override
        Object apply(Object[] arguments) {
            return ((VarHandle_Modes) arguments[0]).access(mode, arguments);
        }
    }

    /** Any other function, which is never lowered. */
    @Internal
    static final class Boxed extends ComposedHandle {
        interface Body {
            Object apply(Object[] arguments) throws Throwable;
        }

        private final Body body;

        Boxed(MethodType type, Body body) {
            super(type);
            this.body = body;
        }

        @Override
        Object apply(Object[] arguments) throws Throwable {
            return body.apply(arguments);
        }
    }
}
