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
        return Primitives.arrayAccess(arrayType, access);
    }

    @Replace
    static MethodHandle makePairwiseConvert(MethodHandle target, MethodType type, boolean strict, boolean monobox) {
        return type == target.type() ? target : Conversion.of(target, type, !strict);
    }

    @Replace
    static MethodHandle makeGuardWithTest(MethodHandle test, MethodHandle target, MethodHandle fallback) {
        return Combinators.guard(test, target, fallback);
    }

    @Replace
    static MethodHandle makeGuardWithCatch(MethodHandle target, Class<? extends Throwable> caught, MethodHandle handler) {
        return Combinators.catching(target, caught, handler);
    }

    @Replace
    static MethodHandle throwException(MethodType type) {
        return Primitives.throwing(type);
    }

    /** A caller-sensitive method finds its caller on the stack, where these handles leave no frames. */
    @Replace
    static MethodHandle bindCaller(MethodHandle handle, Class<?> caller) {
        return handle;
    }

    @Replace
    static MethodHandle varargsArray(Class<?> arrayType, int length) {
        return Combinators.newArray(arrayType, length);
    }

    @Replace
    static MethodHandle makeLoop(Class<?> result, List<Class<?>> parameters, List<MethodHandle> init,
            List<MethodHandle> step, List<MethodHandle> test, List<MethodHandle> end) {
        return Combinators.loop(MethodType.methodType(result, parameters), init, step, test, end);
    }

    @Replace
    static MethodHandle makeTryFinally(MethodHandle target, MethodHandle cleanup, Class<?> result, Class<?>[] parameters) {
        return Combinators.cleaningUp(target, cleanup);
    }

    @Replace
    static MethodHandle makeTableSwitch(MethodType type, MethodHandle fallback, MethodHandle[] cases) {
        return Combinators.choose(type, fallback, cases);
    }

    @Replace
    static MethodHandle makeConstantReturning(Class<?> type, Object value) {
        return Primitives.constant(type, Conversion.convert(value, Object.class, type, true));
    }

    @Replace
    static MethodHandle makeIntrinsic(MethodHandle target, MethodHandleImpl.Intrinsic name, Object data) {
        return target;
    }
}
