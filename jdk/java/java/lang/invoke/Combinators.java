package java.lang.invoke;

import static java.lang.invoke.ComposedHandle.call;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import jdk.internal.vm.annotation.Stable;
import jkiln.vm.Build;
import jkiln.vm.Internal;

/** The handles that rearrange arguments or steer between other handles. The JDK has checked their types. */
@Internal
final class Combinators {
    private Combinators() {}

    /** The arguments, with {@code count} of them at {@code position} replaced by {@code values}. */
    static Object[] splice(Object[] arguments, int position, int count, Object... values) {
        Object[] result = new Object[arguments.length - count + values.length];
        for (int i = 0; i < result.length; i++) {
            int offset = i - position;
            result[i] = offset < 0 ? arguments[i] : offset < values.length ? values[offset] : arguments[i + count - values.length];
        }
        return result;
    }

    private static Object[] resultOf(MethodHandle handle, Object result) {
        return handle.type().returnType() == void.class ? new Object[0] : new Object[] {result};
    }

    static ComposedHandle insert(MethodHandle target, int position, Object[] values) {
        int[] sources = new int[target.type().parameterCount()];
        for (int i = 0; i < sources.length; i++) {
            sources[i] = i < position ? i : i < position + values.length ? ~(i - position) : i - values.length;
        }
        Bound[] bound = new Bound[values.length];
        for (int i = 0; i < bound.length; i++) {
            bound[i] = new Bound(values[i]);
        }
        return rearrange(target, target.type().dropParameterTypes(position, position + values.length), sources, bound);
    }

    static MethodHandle drop(MethodHandle target, int position, Class<?>[] types) {
        int[] sources = new int[target.type().parameterCount()];
        for (int i = 0; i < sources.length; i++) {
            sources[i] = i < position ? i : i + types.length;
        }
        return rearrange(target, target.type().insertParameterTypes(position, types), sources);
    }

    /** One rearrangement of another becomes a single one. */
    static ComposedHandle rearrange(MethodHandle target, MethodType type, int[] sources, Bound... values) {
        if (!(target instanceof Rearranged inner)) {
            return new Rearranged(type, target, sources, values);
        }
        int[] joined = inner.sources.clone();
        for (int i = 0; i < joined.length; i++) {
            joined[i] = joined[i] >= 0 ? sources[joined[i]] : joined[i] - values.length;
        }
        Bound[] all = Arrays.copyOf(values, values.length + inner.values.length);
        System.arraycopy(inner.values, 0, all, values.length, inner.values.length);
        return new Rearranged(type, inner.target, joined, all);
    }

    /** Keeps a bound array from counting as a row of a stable one. */
    record Bound(Object value) {}

    @Internal
    static final class Rearranged extends ComposedHandle {
        private final MethodHandle target;
        /** For each of the target's parameters, the index of an argument, or the complement of that of a value. */
        @Stable private final int[] sources;
        @Stable private final Bound[] values;

        private Rearranged(MethodType type, MethodHandle target, int[] sources, Bound[] values) {
            super(type);
            this.target = target;
            this.sources = sources;
            this.values = values;
        }

        @Override
        Object apply(Object[] arguments) throws Throwable {
            Object[] passed = new Object[sources.length];
            for (int i = 0; i < passed.length; i++) {
                passed[i] = sources[i] >= 0 ? arguments[sources[i]] : values[~sources[i]].value;
            }
            return call(target, passed);
        }
    }

    /** Passes the filter's result before, or in place of, the arguments that it takes. */
    @Internal
    static final class Collected extends ComposedHandle {
        private final MethodHandle target;
        private final MethodHandle filter;
        private final int position;
        private final boolean consumes;

        Collected(MethodType type, MethodHandle target, int position, MethodHandle filter, boolean consumes) {
            super(type);
            this.target = target;
            this.filter = filter;
            this.position = position;
            this.consumes = consumes;
        }

        @Override
        Object apply(Object[] arguments) throws Throwable {
            int count = filter.type().parameterCount();
            Object[] taken = count == arguments.length ? arguments : Arrays.copyOfRange(arguments, position, position + count);
            return call(target, splice(arguments, position, consumes ? count : 0, resultOf(filter, call(filter, taken))));
        }
    }

    @Internal
    static final class Spread extends ComposedHandle {
        private final MethodHandle target;
        private final int position;
        private final int length;

        Spread(MethodType type, MethodHandle target, int position, int length) {
            super(type);
            this.target = target;
            this.position = position;
            this.length = length;
        }

        @Override
        Object apply(Object[] arguments) throws Throwable {
            MethodHandleImpl.checkSpreadArgument(arguments[position], length);
            Object[] elements = new Object[length];
            for (int i = 0; i < length; i++) {
                elements[i] = arguments[position] instanceof Object[] objects ? objects[i] : Array.get(arguments[position], i);
            }
            return call(target, splice(arguments, position, 1, elements));
        }
    }

    @Internal
    static final class Guarded extends ComposedHandle {
        private final MethodHandle test;
        private final MethodHandle target;
        private final MethodHandle fallback;

        Guarded(MethodHandle test, MethodHandle target, MethodHandle fallback) {
            super(target.type());
            this.test = test;
            this.target = target;
            this.fallback = fallback;
        }

        @Override
        Object apply(Object[] arguments) throws Throwable {
            return call((Boolean) call(test, arguments) ? target : fallback, arguments);
        }
    }

    @Internal
    static final class Switch extends ComposedHandle {
        private final MethodHandle fallback;
        @Stable private final MethodHandle[] cases;

        Switch(MethodHandle fallback, MethodHandle[] cases) {
            super(fallback.type());
            this.fallback = fallback;
            this.cases = cases;
        }

        @Override
        Object apply(Object[] arguments) throws Throwable {
            int index = (Integer) arguments[0];
            return call(index >= 0 && index < cases.length ? cases[index] : fallback, arguments);
        }
    }

    @Internal
    static final class Catching extends ComposedHandle {
        private final MethodHandle target;
        private final Class<?> caught;
        private final MethodHandle handler;

        Catching(MethodHandle target, Class<?> caught, MethodHandle handler) {
            super(target.type());
            this.target = target;
            this.caught = caught;
            this.handler = handler;
        }

        @Override
        Object apply(Object[] arguments) throws Throwable {
            try {
                return call(target, arguments);
            } catch (Throwable failure) {
                if (!caught.isInstance(failure)) {
                    throw failure;
                }
                return call(handler, splice(arguments, 0, 0, failure));
            }
        }
    }

    @Internal
    static final class CleaningUp extends ComposedHandle {
        private final MethodHandle target;
        private final MethodHandle cleanup;

        CleaningUp(MethodHandle target, MethodHandle cleanup) {
            super(target.type());
            this.target = target;
            this.cleanup = cleanup;
        }

        @Override
        Object apply(Object[] arguments) throws Throwable {
            Object result = Conversion.zero(type().returnType());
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
        }
    }

    /** Every clause but an initializer takes the loop's variables, and then its arguments. */
    @Internal
    static final class Loop extends ComposedHandle {
        @Stable private final MethodHandle[] initializers;
        @Stable private final MethodHandle[] steps;
        @Stable private final MethodHandle[] tests;
        @Stable private final MethodHandle[] ends;

        Loop(MethodType type, List<MethodHandle> init, List<MethodHandle> step, List<MethodHandle> test, List<MethodHandle> end) {
            super(type);
            initializers = init.toArray(new MethodHandle[0]);
            steps = step.toArray(new MethodHandle[0]);
            tests = test.toArray(new MethodHandle[0]);
            ends = end.toArray(new MethodHandle[0]);
            for (int i = 0; i < ends.length; i++) {
                // The JDK gives a clause without an end one that returns its variable's zero, and not the loop's.
                MethodType wanted = ends[i].type().changeReturnType(type.returnType());
                ends[i] = ends[i].type() == wanted ? ends[i] : MethodHandles.empty(wanted);
            }
        }

        @Override
        Object apply(Object[] arguments) throws Throwable {
            Object[] state = arguments;
            for (MethodHandle initializer : initializers) {
                state = splice(state, state.length - arguments.length, 0, resultOf(initializer, call(initializer, arguments)));
            }
            while (true) {
                for (int clause = 0, variable = 0; clause < steps.length; clause++) {
                    Object value = call(steps[clause], state);
                    if (steps[clause].type().returnType() != void.class) {
                        state[variable++] = value;
                    }
                    if (!(Boolean) call(tests[clause], state)) {
                        return call(ends[clause], state);
                    }
                }
            }
        }
    }

    /** Calls its first argument with the others. */
    @Internal
    static final class Invoking extends ComposedHandle {
        private final MethodType wanted;
        private final boolean isExact;

        Invoking(MethodType wanted, boolean isExact) {
            super(wanted.invokerType());
            this.wanted = wanted;
            this.isExact = isExact;
        }

        @Override
        Object apply(Object[] arguments) throws Throwable {
            return call(((MethodHandle_Calls) arguments[0]).adaptTo(wanted, isExact), splice(arguments, 0, 1));
        }
    }

    /** Calls the current target of a site that can change. */
    @Internal
    static final class Following extends ComposedHandle {
        private final CallSite site;
        /** The target that lowered code tests for, and then has in line. */
        private final MethodHandle likelyTarget;

        Following(CallSite site) {
            super(site.type());
            this.site = site;
            likelyTarget = Build.isBuildTime() ? site.getTarget() : null;
        }

        @Override
        Object apply(Object[] arguments) throws Throwable {
            return call(site.getTargetVolatile(), arguments);
        }
    }
}
