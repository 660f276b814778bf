package java.lang.invoke;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import jkiln.vm.Internal;
import static java.lang.invoke.ComposedHandle.call;

/** The handles that rearrange arguments or steer between other handles. The JDK has checked their types. */
@Internal
final class Combinators {
    private Combinators() {}

    /** The arguments, with {@code count} of them at {@code position} replaced by {@code values}. */
    static Object[] splice(Object[] arguments, int position, int count, Object... values) {
        Object[] result = new Object[arguments.length - count + values.length];
        System.arraycopy(arguments, 0, result, 0, position);
        System.arraycopy(values, 0, result, position, values.length);
        int rest = position + count;
        System.arraycopy(arguments, rest, result, position + values.length, arguments.length - rest);
        return result;
    }

    private static Object[] resultOf(MethodHandle handle, Object result) {
        return handle.type().returnType() == void.class ? new Object[0] : new Object[] {result};
    }

    static ComposedHandle insert(MethodHandle target, int position, Object[] values) {
        MethodType type = target.type().dropParameterTypes(position, position + values.length);
        return new ComposedHandle(type, arguments -> call(target, splice(arguments, position, 0, values)));
    }

    static MethodHandle drop(MethodHandle target, int position, Class<?>[] types) {
        MethodType type = target.type().insertParameterTypes(position, types);
        return new ComposedHandle(type, arguments -> call(target, splice(arguments, position, types.length)));
    }

    static MethodHandle permute(MethodHandle target, MethodType type, int[] order) {
        return new ComposedHandle(type, arguments -> {
            Object[] permuted = new Object[order.length];
            for (int i = 0; i < order.length; i++) {
                permuted[i] = arguments[order[i]];
            }
            return call(target, permuted);
        });
    }

    /** Passes the filter's result before, or in place of, the arguments that it takes. */
    static MethodHandle collect(MethodHandle target, MethodType type, int position, MethodHandle filter, boolean consumes) {
        int count = filter.type().parameterCount();
        return new ComposedHandle(type, arguments -> {
            Object result = call(filter, Arrays.copyOfRange(arguments, position, position + count));
            return call(target, splice(arguments, position, consumes ? count : 0, resultOf(filter, result)));
        });
    }

    static MethodHandle filterResult(MethodHandle target, MethodHandle filter) {
        MethodType type = target.type().changeReturnType(filter.type().returnType());
        return new ComposedHandle(type, arguments -> call(filter, resultOf(target, call(target, arguments))));
    }

    static MethodHandle spread(MethodHandle target, MethodType type, int position, int length) {
        return new ComposedHandle(type, arguments -> {
            MethodHandleImpl.checkSpreadArgument(arguments[position], length);
            Object[] elements = new Object[length];
            for (int i = 0; i < length; i++) {
                elements[i] = Array.get(arguments[position], i);
            }
            return call(target, splice(arguments, position, 1, elements));
        });
    }

    static MethodHandle newArray(Class<?> arrayType, int length) {
        Class<?>[] types = new Class<?>[length];
        Arrays.fill(types, arrayType.getComponentType());
        return new ComposedHandle(MethodType.methodType(arrayType, types), arguments -> {
            Object array = Array.newInstance(arrayType.getComponentType(), length);
            for (int i = 0; i < length; i++) {
                Array.set(array, i, arguments[i]);
            }
            return array;
        });
    }

    static MethodHandle guard(MethodHandle test, MethodHandle target, MethodHandle fallback) {
        return new ComposedHandle(target.type(), arguments -> call((Boolean) call(test, arguments) ? target : fallback, arguments));
    }

    static MethodHandle choose(MethodType type, MethodHandle fallback, MethodHandle[] cases) {
        return new ComposedHandle(type, arguments -> {
            int index = (Integer) arguments[0];
            return call(index >= 0 && index < cases.length ? cases[index] : fallback, arguments);
        });
    }

    static MethodHandle catching(MethodHandle target, Class<?> caught, MethodHandle handler) {
        return new ComposedHandle(target.type(), arguments -> {
            try {
                return call(target, arguments);
            } catch (Throwable failure) {
                if (!caught.isInstance(failure)) {
                    throw failure;
                }
                return call(handler, splice(arguments, 0, 0, failure));
            }
        });
    }

    static MethodHandle cleaningUp(MethodHandle target, MethodHandle cleanup) {
        return new ComposedHandle(target.type(), arguments -> {
            Object result = Conversion.zero(target.type().returnType());
            Throwable failure = null;
            try {
                result = call(target, arguments);
            } catch (Throwable thrown) {
                failure = thrown;
            }
            result = call(cleanup, splice(splice(arguments, 0, 0, resultOf(target, result)), 0, 0, failure));
            if (failure != null) {
                throw failure;
            }
            return result;
        });
    }

    /** Every clause but an initializer takes the loop's variables, and then its arguments. */
    static MethodHandle loop(
            MethodType type, List<MethodHandle> init, List<MethodHandle> step, List<MethodHandle> test, List<MethodHandle> end) {
        return new ComposedHandle(type, arguments -> {
            Object[] state = arguments.clone();
            int variables = 0;
            for (MethodHandle initializer : init) {
                Object[] variable = resultOf(initializer, call(initializer, arguments));
                state = splice(state, variables, 0, variable);
                variables += variable.length;
            }
            while (true) {
                for (int clause = 0, variable = 0; clause < step.size(); clause++) {
                    for (Object value : resultOf(step.get(clause), call(step.get(clause), state))) {
                        state[variable++] = value;
                    }
                    if (!(Boolean) call(test.get(clause), state)) {
                        return call(end.get(clause), state);
                    }
                }
            }
        });
    }

    static MethodHandle invoker(MethodType type, boolean isExact) {
        return new ComposedHandle(type.invokerType(), arguments -> {
            MethodHandle target = ((MethodHandle_Calls) arguments[0]).adaptTo(type, isExact);
            return call(target, splice(arguments, 0, 1));
        });
    }
}
