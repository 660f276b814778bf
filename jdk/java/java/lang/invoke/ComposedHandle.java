package java.lang.invoke;

import jkiln.vm.Internal;

/**
 * Any handle that is not a direct one. The JDK would generate a class for it; this runs a function over boxed
 * arguments. Each argument, and the result, is boxed as exactly its type says; {@code void} gives null.
 */
final class ComposedHandle extends BoundMethodHandle {
    interface Body {
        @Internal
        Object apply(Object[] arguments) throws Throwable;
    }

    private final Body body;

    ComposedHandle(MethodType type, Body body) {
        super(type, null);
        this.body = body;
    }

    @Internal
    static Object call(MethodHandle handle, Object... arguments) throws Throwable {
        return ((MethodHandle_Calls) (Object) handle).apply(arguments);
    }

    /** Overrides the method that {@link MethodHandle_Calls} adds. */
    @Internal
    Object apply(Object[] arguments) throws Throwable {
        return body.apply(arguments);
    }

    @Override
    BoundMethodHandle copyWith(MethodType type, LambdaForm form) {
        return Conversion.of(this, type, true);
    }

    @Override
    BoundMethodHandle bindArgumentL(int position, Object value) {
        return Combinators.insert(this, position, new Object[] {value});
    }

    @Override
    BoundMethodHandle rebind() {
        throw noForms();
    }

    @Override
    SpeciesData speciesData() {
        throw noForms();
    }

    @Override
    BoundMethodHandle copyWithExtendL(MethodType type, LambdaForm form, Object value) {
        throw noForms();
    }

    @Override
    BoundMethodHandle copyWithExtendI(MethodType type, LambdaForm form, int value) {
        throw noForms();
    }

    @Override
    BoundMethodHandle copyWithExtendJ(MethodType type, LambdaForm form, long value) {
        throw noForms();
    }

    @Override
    BoundMethodHandle copyWithExtendF(MethodType type, LambdaForm form, float value) {
        throw noForms();
    }

    @Override
    BoundMethodHandle copyWithExtendD(MethodType type, LambdaForm form, double value) {
        throw noForms();
    }

    static Error noForms() {
        return jkiln.vm.Unsupported.feature("This kind of method handle");
    }
}
