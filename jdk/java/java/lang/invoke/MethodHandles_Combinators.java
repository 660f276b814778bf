package java.lang.invoke;

import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import sun.invoke.util.Wrapper;

/** Keeps the JDK's checks of each combinator, and builds it without lambda forms. */
@Patch
@Benign
final class MethodHandles_Combinators {
    @Alias
    static native boolean permuteArgumentChecks(int[] order, MethodType newType, MethodType oldType);

    @Alias
    static native Class<?>[] insertArgumentsChecks(MethodHandle target, int count, int position);

    @Alias
    static native int dropArgumentChecks(MethodType type, int position, Class<?>[] types);

    @Alias
    static native void filterArgumentChecks(MethodHandle target, int position, MethodHandle filter);

    @Alias
    static native MethodType collectArgumentsChecks(MethodHandle target, int position, MethodHandle filter);

    @Alias
    static native void filterReturnValueChecks(MethodType target, MethodType filter);

    @Alias
    static native Class<?> foldArgumentChecks(int position, MethodType target, MethodType combiner);

    @Replace
    static MethodHandle permuteArguments(MethodHandle target, MethodType type, int[] reorder) {
        int[] order = reorder.clone();
        permuteArgumentChecks(order, type, target.type());
        return Combinators.rearrange(target, type, order);
    }

    @Replace
    static MethodHandle makeIdentity(Class<?> type) {
        if (type == void.class) {
            throw new IllegalArgumentException("parameter type cannot be void");
        }
        return new Primitives.Identity(type);
    }

    @Replace
    static MethodHandle makePrimitiveZero(Wrapper wrapper) {
        return Primitives.constant(wrapper.primitiveType(), wrapper.zero());
    }

    @Replace
    static MethodHandle insertArguments(MethodHandle target, int position, Object[] given) {
        Class<?>[] types = insertArgumentsChecks(target, given.length, position);
        Object[] values = new Object[given.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = Conversion.convert(given[i], Object.class, types[position + i], false);
        }
        return values.length == 0 ? target : Combinators.insert(target, position, values);
    }

    @Replace
    static MethodHandle dropArgumentsTrusted(MethodHandle target, int position, Class<?>[] types) {
        return dropArgumentChecks(target.type(), position, types) == 0 ? target : Combinators.drop(target, position, types);
    }

    @Replace
    static MethodHandle dropReturn(MethodHandle target) {
        return target.type().returnType() == void.class ? target : target.asFixedArity().asType(target.type().changeReturnType(void.class));
    }

    /** The positions count from one. */
    @Replace
    static MethodHandle filterRepeatedArgument(MethodHandle target, MethodHandle filter, int[] positions) {
        int[] ascending = positions.clone();
        java.util.Arrays.sort(ascending);
        for (int i = ascending.length - 1; i >= 0; i--) {
            target = filterArgument(target, ascending[i] - 1, filter);
        }
        return target;
    }

    @Replace
    static MethodHandle filterArgument(MethodHandle target, int position, MethodHandle filter) {
        filterArgumentChecks(target, position, filter);
        return collectArguments(target, position, filter);
    }

    @Replace
    static MethodHandle collectArguments(MethodHandle target, int position, MethodHandle filter) {
        return new Combinators.Collected(collectArgumentsChecks(target, position, filter), target, position, filter, true);
    }

    @Replace
    static MethodHandle filterReturnValue(MethodHandle target, MethodHandle filter) {
        filterReturnValueChecks(target.type(), filter.type());
        return new Combinators.Collected(target.type().changeReturnType(filter.type().returnType()), filter, 0, target, true);
    }

    /** The filter's last parameter takes the result, and its others follow those of the target. */
    @Replace
    static MethodHandle collectReturnValue(MethodHandle target, MethodHandle filter) {
        int others = filter.type().parameterCount() - 1, own = target.type().parameterCount();
        MethodHandle othersFirst = collectArguments(filter, others, target);
        int[] order = new int[others + own];
        for (int i = 0; i < order.length; i++) {
            order[i] = (i + own) % order.length;
        }
        MethodType type = target.type().changeReturnType(filter.type().returnType());
        return permuteArguments(othersFirst, type.appendParameterTypes(filter.type().parameterList().subList(0, others)), order);
    }

    @Replace
    static MethodHandle foldArguments(MethodHandle target, int position, MethodHandle combiner) {
        MethodType type = target.type();
        if (foldArgumentChecks(position, type, combiner.type()) != void.class) {
            type = type.dropParameterTypes(position, position + 1);
        }
        return new Combinators.Collected(type, target, position, combiner, false);
    }
}
