package jkiln.link;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Describes a proxy's method in the order in which a call runs. Each step works on the current arguments, and gives a new
 * builder. {@link #call}, {@link #delegate} or {@link #constant} ends the description. Handles are adapted as by
 * {@code asType}.
 *
 * {@snippet :
 * method.builder().drop(0, 1).insert(0, String.class, "label").before(LOG).drop(0, 1).delegate()
 * }
 */
public final class CallSiteBuilder {
    private final ProxyMethod method;
    private final MethodType type;
    /** From a handle of the current type to one of the call site's. */
    private final UnaryOperator<MethodHandle> steps;

    CallSiteBuilder(ProxyMethod method) {
        this(method, method.type(), handle -> handle);
    }

    private CallSiteBuilder(ProxyMethod method, MethodType type, UnaryOperator<MethodHandle> steps) {
        this.method = method;
        this.type = type;
        this.steps = steps;
    }

    private CallSiteBuilder then(MethodType next, UnaryOperator<MethodHandle> step) {
        return new CallSiteBuilder(method, next, handle -> steps.apply(step.apply(handle)));
    }

    /** {@return the types of the current arguments, and of the method's result} */
    public MethodType type() {
        return type;
    }

    /** {@return a builder without {@code count} of the arguments, from {@code position} on} */
    public CallSiteBuilder drop(int position, int count) {
        List<Class<?>> dropped = type.parameterList().subList(position, position + count);
        return then(type.dropParameterTypes(position, position + count), rest -> MethodHandles.dropArguments(rest, position, dropped));
    }

    /** {@return a builder with one more argument, which is always {@code value}} */
    public CallSiteBuilder insert(int position, Class<?> valueType, Object value) {
        return then(type.insertParameterTypes(position, valueType), rest -> MethodHandles.insertArguments(rest, position, value));
    }

    /**
     * {@return a builder that first calls an interceptor}
     *
     * @param interceptor takes as many of the leading arguments as it likes, or all if it has variable arity
     */
    public CallSiteBuilder before(MethodHandle interceptor) {
        MethodHandle adapted = fit(interceptor, type);
        return then(type, rest -> MethodHandles.foldArguments(rest, adapted));
    }

    /**
     * {@return a builder that calls an interceptor once the remaining steps have returned} It does not change the result.
     *
     * @param interceptor takes the result as an {@code Object} or as its own type, null for {@code void}, and then the
     *     leading arguments as for {@link #before}
     */
    public CallSiteBuilder after(MethodHandle interceptor) {
        Class<?> result = type.returnType();
        if (result == void.class) {
            MethodHandle adapted = fit(interceptor, type.insertParameterTypes(0, Object.class));
            MethodHandle last = adapted.type().parameterCount() == 0 ? adapted : MethodHandles.insertArguments(adapted, 0, (Object) null);
            return then(type, rest -> MethodHandles.foldArguments(MethodHandles.dropArgumentsToMatch(last, 0, type.parameterList(), 0), rest));
        }
        MethodHandle passOn = MethodHandles.dropArguments(MethodHandles.identity(result), 1, type.parameterList());
        MethodHandle last = MethodHandles.foldArguments(passOn, fit(interceptor, passOn.type()));
        return then(type, rest -> MethodHandles.foldArguments(last, rest));
    }

    /** The interceptor as a {@code void} handle of a prefix of these parameters. */
    private static MethodHandle fit(MethodHandle interceptor, MethodType offered) {
        int all = offered.parameterCount();
        int taken = interceptor.isVarargsCollector() ? all : Math.min(all, interceptor.type().parameterCount());
        return interceptor.asType(offered.dropParameterTypes(taken, all).changeReturnType(void.class));
    }

    /** {@return a site that ends by calling {@code target} with the current arguments} */
    public CallSite call(MethodHandle target) {
        return new ConstantCallSite(steps.apply(target.asType(type).asFixedArity()));
    }

    /** {@return a site that ends by calling the same method on the first of the current arguments, with the others} */
    public CallSite delegate() throws IllegalAccessException {
        return call(method.lookup().unreflect(method.method()).asFixedArity());
    }

    /** {@return a site that ends by returning {@code value}, which a {@code void} method ignores} */
    public CallSite constant(Object value) {
        Class<?> result = type.returnType();
        MethodHandle returning = result == void.class ? MethodHandles.zero(result) : MethodHandles.constant(result, value);
        return drop(0, type.parameterCount()).call(returning);
    }
}
