import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.WrongMethodTypeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Grows a random tree of combinators for any type. It touches no shared state, so it can run at build time. */
final class Trees {
    static final MethodType TYPE = methodType(Object.class, int.class, long.class, String.class);
    private static final List<Class<?>> TYPES = List.of(int.class, long.class, double.class, float.class, byte.class, short.class,
            char.class, boolean.class, String.class, Object.class, Integer.class, Number.class);

    private long state;

    private Trees(long seed) {
        state = seed * 0x9E3779B97F4A7C15L + 1;
    }

    static MethodHandle of(long seed) {
        return new Trees(seed).tree(TYPE, 4);
    }

    private int below(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) ((state >>> 33) % bound);
    }

    private Class<?> type() {
        return TYPES.get(below(TYPES.size()));
    }

    private Class<?> result() {
        return below(5) == 0 ? void.class : type();
    }

    private Object value(Class<?> type) {
        int n = below(300) - 20;
        return type == String.class ? "s" + n : !type.isPrimitive() ? Integer.valueOf(n) : Leaves.narrow(type, n);
    }

    private static MethodType with(MethodType type, int position, Class<?> added) {
        return added == void.class ? type : type.insertParameterTypes(position, added);
    }

    private MethodHandle leaf(MethodType type) {
        MethodHandle mix = insertArguments(Leaves.MIX, 0, below(1000), type.returnType());
        return mix.asCollector(Object[].class, type.parameterCount()).asType(type);
    }

    private MethodHandle tree(MethodType type, int depth) {
        int count = type.parameterCount(), at = below(count + 1), span = below(count - at + 1);
        Class<?> result = type.returnType();
        if (depth-- == 0 || count > 8) {
            return leaf(type);
        }
        List<Class<?>> part = type.parameterList().subList(at, at + span);
        switch (below(17)) {
            case 0:
                Class<?> inserted = type();
                return insertArguments(tree(with(type, at, inserted), depth), at, value(inserted));
            case 1:
                return dropArguments(tree(type.dropParameterTypes(at, at + span), depth), at, part);
            case 2:
                int[] order = new int[count == 0 ? 0 : below(count + 2)];
                List<Class<?>> permuted = new ArrayList<>();
                for (int i = 0; i < order.length; i++) {
                    permuted.add(type.parameterType(order[i] = below(count)));
                }
                return permuteArguments(tree(methodType(result, permuted), depth), type, order);
            case 3:
                Class<?> collected = result();
                MethodHandle rest = tree(with(type.dropParameterTypes(at, at + span), at, collected), depth);
                return collectArguments(rest, at, tree(methodType(collected, part), depth));
            case 4:
                Class<?> folded = result();
                return foldArguments(tree(with(type, at, folded), depth), at, tree(methodType(folded, part), depth));
            case 5:
                Class<?> returned = result();
                return filterReturnValue(tree(type.changeReturnType(returned), depth), tree(with(methodType(result), 0, returned), depth));
            case 6:
                return guardWithTest(tree(type.changeReturnType(boolean.class), depth), tree(type, depth), tree(type, depth));
            case 7:
                return catchException(tree(type, depth), Leaves.Failure.class, tree(with(type, 0, Leaves.Failure.class), depth));
            case 8:
                return tryFinally(tree(type, depth), tree(with(with(type, 0, result), 0, Throwable.class), depth));
            case 9:
                MethodType chosen = with(type, 0, int.class);
                MethodHandle index = filterReturnValue(leaf(type.changeReturnType(int.class)), insertArguments(Leaves.MODULO, 1, 3));
                return foldArguments(tableSwitch(tree(chosen, depth), tree(chosen, depth), leaf(chosen)), index);
            case 10:
                MethodHandle times = dropArguments(constant(int.class, below(4)), 0, type.parameterList());
                return countedLoop(times, leaf(type), tree(with(with(type, 0, int.class), 0, result), depth));
            case 11:
            case 12:
                MethodType other = (at < count ? type.changeParameterType(at, type()) : type.changeReturnType(result()));
                MethodHandle inner = tree(other, depth);
                try {
                    return below(3) == 0 ? inner.asType(type) : explicitCastArguments(inner, type);
                } catch (WrongMethodTypeException e) {
                    return leaf(type);
                }
            case 13:
                MethodType generic = type.dropParameterTypes(at, at + span).insertParameterTypes(at, Collections.nCopies(span, Object.class));
                return tree(type, depth).asType(generic).asSpreader(at, Object[].class, span).asCollector(at, Object[].class, span).asType(type);
            case 14:
                return (below(2) == 0 ? exactInvoker(type) : invoker(type)).bindTo(tree(type, depth));
            case 15:
                return new MutableCallSite(tree(type, depth)).dynamicInvoker();
            default:
                Class<?> array = Arrays.asList(int[].class, long[].class, boolean[].class, String[].class).get(below(4));
                MethodHandle pair = identity(array).asCollector(array, 2);
                pair = insertArguments(pair, 0, value(array.componentType()), value(array.componentType()));
                MethodHandle read = collectArguments(insertArguments(arrayElementGetter(array), 1, below(2)), 0, pair);
                return foldArguments(tree(with(type, 0, array.componentType()), depth), read);
        }
    }
}
