package java.lang.invoke;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.concurrent.Callable;
import java.util.function.Function;
import jkiln.vm.Build;
import jkiln.vm.Internal;

/** Links the methods of one instance from {@code MethodHandleProxies}. */
@Internal
final class WrapperLinker implements Function<Method, Callable<CallSite>> {
    final Class<?> type;
    final MethodHandle target;
    /** The one that all abstract methods have. */
    private String name;
    /** It counts only if the interface turns out to be fit. */
    private WrongMethodTypeException mismatch;

    WrapperLinker(Class<?> type, MethodHandle target) {
        this.type = type;
        this.target = target;
    }

    Object newInstance() {
        MethodHandle constructor = Shell.constructor(MethodType.methodType(type), new Class<?>[0], this, this);
        if (name == null) {
            throw MethodHandleStatics.newIllegalArgumentException("no method in ", type.getName());
        }
        if (mismatch != null) {
            throw mismatch;
        }
        try {
            return ComposedHandle.call(constructor);
        } catch (Throwable failure) {
            throw Build.raise(failure);
        }
    }

    @Override
    public Callable<CallSite> apply(Method method) {
        if (!Modifier.isAbstract(method.getModifiers())) {
            return null;
        }
        if (name != null && !name.equals(method.getName())) {
            throw MethodHandleStatics.newIllegalArgumentException("not a single-method interface", type.getName());
        }
        name = method.getName();
        try {
            MethodHandle adapted = target.asType(MethodType.methodType(method.getReturnType(), method.getParameterTypes()));
            MethodHandle checked = new Primitives.Boxed(adapted.type(), arguments -> call(method, adapted, arguments));
            return () -> new ConstantCallSite(MethodHandles.dropArguments(checked, 0, type));
        } catch (WrongMethodTypeException e) {
            mismatch = e;
            return null;
        }
    }

    private static Object call(Method method, MethodHandle adapted, Object[] arguments) throws Throwable {
        try {
            return ComposedHandle.call(adapted, arguments);
        } catch (RuntimeException | Error failure) {
            throw failure;
        } catch (Throwable failure) {
            for (Class<?> declared : method.getExceptionTypes()) {
                if (declared.isInstance(failure)) {
                    throw failure;
                }
            }
            throw new UndeclaredThrowableException(failure);
        }
    }
}
