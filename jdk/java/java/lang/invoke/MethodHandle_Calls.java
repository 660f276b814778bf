package java.lang.invoke;

import jdk.internal.vm.annotation.Stable;
import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Internal;
import jkiln.vm.Invoker;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/**
 * A handle has no lambda form. A call site compares the handle's descriptor with its own, and then either makes a
 * typed call through its invoker, or passes boxed arguments to {@link #apply}.
 */
@Patch
class MethodHandle_Calls {
    @Alias MethodType type;
    @Alias @Benign MethodHandle asTypeCache;
    /** Interned. Each name stands for one class, so equal descriptors mean equal types. */
    @Stable String descriptor;
    /** For a direct handle of a method or constructor. */
    @Stable @Benign Invoker invoker;

    @Replace("<init>")
    @Benign
    private void construct(MethodType type, LambdaForm form) {
        this.type = type;
        descriptor = type.toMethodDescriptorString().intern();
    }

    @Alias
    @Benign
    native MethodHandle asType(MethodType type);

    @Alias
    native MethodType asSpreaderChecks(Class<?> arrayType, int position, int length);

    @Alias
    native boolean asCollectorChecks(Class<?> arrayType, int position, int length);

    private MethodHandle self() {
        return (MethodHandle) (Object) this;
    }

    /** Each subclass that works in an executable overrides this. */
    Object apply(Object[] arguments) throws Throwable {
        throw ComposedHandle.noForms();
    }

    /** The last result of {@code asType}, if that has the descriptor; otherwise null. */
    final MethodHandle recentAdapter(String wanted) {
        MethodHandle_Calls recent = (MethodHandle_Calls) (Object) asTypeCache;
        return recent != null && recent.descriptor == wanted ? recent.self() : null;
    }

    /** No class is ever unloaded. */
    @Replace
    private boolean isSafeToCache(MethodType newType) {
        return true;
    }

    /** What a call site uses in place of this handle, when their descriptors differ. */
    @Internal
    final MethodHandle adaptToSite(Class<?> result, Class<?>[] parameters, boolean isExact) {
        return adaptTo(MethodType.methodType(result, parameters, true), isExact);
    }

    @Internal
    final MethodHandle adaptTo(MethodType wanted, boolean isExact) {
        if (isExact && wanted != type) {
            throw Invokers.newWrongMethodTypeException(type, wanted);
        }
        return asType(wanted);
    }

    @Replace
    Object invokeWithArguments(Object[] arguments) throws Throwable {
        Object[] given = arguments == null ? new Object[0] : arguments;
        return ComposedHandle.call(asType(MethodType.genericMethodType(given.length)), Combinators.splice(given, 0, 0));
    }

    @Replace
    MethodHandle asSpreader(int position, Class<?> arrayType, int length) {
        MethodType spread = asSpreaderChecks(arrayType, position, length);
        MethodType outer = spread.replaceParameterTypes(position, position + length, arrayType);
        return new Combinators.Spread(outer, asType(spread), position, length);
    }

    @Replace
    MethodHandle asCollector(int position, Class<?> arrayType, int length) {
        asCollectorChecks(arrayType, position, length);
        MethodType outer = type.asCollectorType(arrayType, position, length);
        MethodHandle target = self().asFixedArity().asType(type.changeParameterType(position, arrayType));
        return new Combinators.Collected(outer, target, position, new Primitives.Gathering(arrayType, length), true);
    }

    @Replace
    BoundMethodHandle bindArgumentL(int position, Object value) {
        return Combinators.insert(self(), position, new Object[] {value});
    }

    @Replace
    MethodHandle viewAsType(MethodType newType, boolean strict) {
        return new Conversion(self(), newType, true);
    }
}
