package java.lang.invoke;

import java.util.List;
import jkiln.vm.Benign;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Builds each of these without lambda forms. */
@Patch
@Benign
final class MethodHandleImpl_Combinators {
    @Replace
    static MethodHandle makeArrayElementAccessor(Class<?> arrayType, MethodHandleImpl.ArrayAccess access) {
        Class<?> element = arrayType.getComponentType();
        if (element == null) {
            throw new IllegalArgumentException("not an array: " + arrayType);
        }
        return new Primitives.ArrayAccess(access == MethodHandleImpl.ArrayAccess.LENGTH
                ? MethodType.methodType(int.class, arrayType)
                : access == MethodHandleImpl.ArrayAccess.GET
                        ? MethodType.methodType(element, arrayType, int.class)
                        : MethodType.methodType(void.class, arrayType, int.class, element));
    }

    @Replace
    static MethodHandle makePairwiseConvert(MethodHandle target, MethodType type, boolean strict, boolean monobox) {
        return type == target.type() ? target : new Conversion(target, type, !strict);
    }

    @Replace
    static MethodHandle makeGuardWithTest(MethodHandle test, MethodHandle target, MethodHandle fallback) {
        return new Combinators.Guarded(test, target, fallback);
    }

    @Replace
    static MethodHandle makeGuardWithCatch(MethodHandle target, Class<? extends Throwable> caught, MethodHandle handler) {
        return new Combinators.Catching(target, caught, handler);
    }

    @Replace
    static MethodHandle throwException(MethodType type) {
        return new Primitives.Throwing(type);
    }

    /** A caller-sensitive method finds its caller on the stack, where these handles leave no frames. */
    @Replace
    static MethodHandle bindCaller(MethodHandle handle, Class<?> caller) {
        return handle;
    }

    @Replace
    static MethodHandle varargsArray(Class<?> arrayType, int length) {
        return new Primitives.Gathering(arrayType, length);
    }

    @Replace
    static MethodHandle makeLoop(Class<?> result, List<Class<?>> parameters, List<MethodHandle> init,
            List<MethodHandle> step, List<MethodHandle> test, List<MethodHandle> end) {
        // Each clause takes all the variables and parameters, so its type must be one that a handle can have.
        step.get(0).type().invokerType();
        return new Combinators.Loop(MethodType.methodType(result, parameters), init, step, test, end);
    }

    @Replace
    static MethodHandle makeTryFinally(MethodHandle target, MethodHandle cleanup, Class<?> result, Class<?>[] parameters) {
        return new Combinators.CleaningUp(target, cleanup);
    }

    @Replace
    static MethodHandle makeTableSwitch(MethodType type, MethodHandle fallback, MethodHandle[] cases) {
        return new Combinators.Switch(fallback, cases);
    }

    @Replace
    static MethodHandle makeConstantReturning(Class<?> type, Object value) {
        return Primitives.constant(type, Conversion.convert(value, Object.class, type, false));
    }

    @Replace
    static MethodHandle makeIntrinsic(MethodHandle target, MethodHandleImpl.Intrinsic name, Object data) {
        return target;
    }
}
