package jdk.internal.reflect;

import java.lang.ref.Finalizer_Lazy;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable_Invoker;
import java.lang.reflect.InvocationTargetException;
import jdk.internal.misc.Unsafe;
import jkiln.vm.Internal;
import jkiln.vm.Invoker;

/** Passes the arguments of a reflective call to the constructor's invoker. */
@Internal
final class InvokerConstructorAccessor extends ConstructorAccessorImpl {
    private final Class<?>[] parameterTypes;
    private final Invoker invoker;
    /** For serialization, the subclass to allocate; otherwise null. */
    private final Class<?> subclass;
    private final Class<?> constructed;

    InvokerConstructorAccessor(Constructor<?> constructor, Class<?> subclass) {
        parameterTypes = constructor.getParameterTypes();
        invoker = ((Executable_Invoker) (Object) constructor).invoker();
        this.subclass = subclass;
        constructed = constructor.getDeclaringClass();
        // Not inside the call, where a failure would count as the target's.
        Unsafe.getUnsafe().ensureClassInitialized(constructed);
    }

    @Override
    public Object newInstance(Object[] arguments) throws InstantiationException, InvocationTargetException {
        Object receiver = subclass == null ? null : Unsafe.getUnsafe().allocateInstance(subclass);
        if (receiver != null) {
            Finalizer_Lazy.trackDeserialized(receiver, constructed);
        }
        if ((arguments == null ? 0 : arguments.length) == parameterTypes.length) {
            Object result = invoker.reflect(receiver, arguments);
            if (result != invoker) {
                return result;
            }
        }
        return invoker.reflect(receiver, Conversions.arguments(arguments, parameterTypes));
    }
}
