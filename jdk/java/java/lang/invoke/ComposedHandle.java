package java.lang.invoke;

import jkiln.vm.Internal;

/**
 * Any handle that is not a direct one. The JDK would generate a class for it; here it is a tree of {@link Combinators}
 * and {@link Primitives}. The builder lowers a constant tree to plain code from its fields, in
 * {@code jdk/src/code/handles}. Any other is walked by {@link #apply}.
 */
abstract class ComposedHandle extends BoundMethodHandle {
    ComposedHandle(MethodType type) {
        super(type, null);
    }

    @Internal
    static Object call(MethodHandle handle, Object... arguments) throws Throwable {
        return ((MethodHandle_Calls) (Object) handle).apply(arguments);
    }

    /**
     * Overrides the method that {@link MethodHandle_Calls} adds. Each argument, and the result, is boxed as exactly its
     * type says, and {@code void} gives null. The array is neither changed nor kept.
     */
    abstract Object apply(Object[] arguments) throws Throwable;

    @Override
    BoundMethodHandle copyWith(MethodType type, LambdaForm form) {
        return new Conversion(this, type, true);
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
