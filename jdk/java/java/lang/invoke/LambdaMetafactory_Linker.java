package java.lang.invoke;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.Arrays;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Compiled lambdas never get here, since the frontend links them. */
@Patch
final class LambdaMetafactory_Linker {
    @Alias
    private static native <T> T extractArg(Object[] arguments, int index, Class<T> type);

    @Replace
    static CallSite metafactory(MethodHandles.Lookup caller, String name, MethodType factoryType, MethodType methodType,
            MethodHandle implementation, MethodType dynamicType) throws LambdaConversionException {
        return new LambdaLinker(caller, requireNonNull(name), factoryType, requireNonNull(methodType), implementation,
                requireNonNull(dynamicType), false, new Class<?>[0], new MethodType[0]).buildCallSite();
    }

    @Replace
    static CallSite altMetafactory(MethodHandles.Lookup caller, String name, MethodType factoryType, Object[] arguments)
            throws LambdaConversionException {
        int flags = extractArg(arguments, 3, Integer.class);
        int next = 4;
        Class<?>[] markers = {};
        if ((flags & LambdaMetafactory.FLAG_MARKERS) != 0) {
            markers = list(arguments, next, Class.class, markers);
            next += 1 + markers.length;
        }
        MethodType[] bridges = {};
        if ((flags & LambdaMetafactory.FLAG_BRIDGES) != 0) {
            bridges = list(arguments, next, MethodType.class, bridges);
            next += 1 + bridges.length;
        }
        if (next < arguments.length) {
            throw new IllegalArgumentException("too many arguments");
        }
        boolean isSerializable = (flags & LambdaMetafactory.FLAG_SERIALIZABLE) != 0;
        boolean lacksMarker = isSerializable && !Serializable.class.isAssignableFrom(factoryType.returnType());
        for (Class<?> marker : markers) {
            lacksMarker &= !Serializable.class.isAssignableFrom(marker);
        }
        if (lacksMarker) {
            markers = Arrays.copyOf(markers, markers.length + 1);
            markers[markers.length - 1] = Serializable.class;
        }
        return new LambdaLinker(caller, requireNonNull(name), factoryType, extractArg(arguments, 0, MethodType.class),
                extractArg(arguments, 1, MethodHandle.class), extractArg(arguments, 2, MethodType.class), isSerializable, markers,
                bridges).buildCallSite();
    }

    /** The arguments that follow their count, which is at {@code start}. */
    private static <T> T[] list(Object[] arguments, int start, Class<? extends T> type, T[] empty) {
        int count = extractArg(arguments, start, Integer.class);
        if (count < 0 || count > arguments.length) {
            throw new IllegalArgumentException(count < 0 ? "negative argument count" : "missing argument");
        }
        T[] list = Arrays.copyOf(empty, count);
        for (int i = 0; i < count; i++) {
            list[i] = extractArg(arguments, start + 1 + i, type);
        }
        return list;
    }
}
