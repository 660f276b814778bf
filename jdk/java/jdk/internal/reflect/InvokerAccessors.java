package jdk.internal.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Executable_Invoker;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;
import jkiln.vm.Internal;
import jkiln.vm.Invoker;

/** Checks the arguments of a reflective call, and passes them to the member's invoker. */
@Internal
final class InvokerAccessors {
    private final Executable member;
    private final Class<?>[] parameterTypes;
    private final Invoker invoker;

    private InvokerAccessors(Executable member) {
        this.member = member;
        parameterTypes = member.getParameterTypes();
        invoker = ((Executable_Invoker) (Object) member).invoker();
        // Not inside the call, where a failure would count as the target's.
        Unsafe.getUnsafe().ensureClassInitialized(member.getDeclaringClass());
    }

    private Object call(Object receiver, Object[] arguments) throws InvocationTargetException {
        Object[] converted = Conversions.arguments(arguments, parameterTypes);
        try {
            return invoker.invoke(receiver, converted);
        } catch (Throwable failure) {
            throw new InvocationTargetException(failure);
        }
    }

    @Internal
    static final class OfMethod extends MethodAccessorImpl {
        private final InvokerAccessors target;

        OfMethod(Method method) {
            target = new InvokerAccessors(method);
        }

        @Override
        public Object invoke(Object receiver, Object[] arguments) throws InvocationTargetException {
            Class<?> declaring = target.member.getDeclaringClass();
            if (!Modifier.isStatic(target.member.getModifiers()) && !declaring.isAssignableFrom(receiver.getClass())) {
                throw new IllegalArgumentException(
                        "object of type " + receiver.getClass().getName() + " is not an instance of " + declaring.getName());
            }
            return target.call(receiver, arguments);
        }
    }

    @Internal
    static final class OfConstructor extends ConstructorAccessorImpl {
        private final InvokerAccessors target;
        /** For serialization, the subclass to allocate; otherwise null. */
        private final Class<?> subclass;

        OfConstructor(Constructor<?> constructor, Class<?> subclass) {
            target = new InvokerAccessors(constructor);
            this.subclass = subclass;
        }

        @Override
        public Object newInstance(Object[] arguments) throws InstantiationException, InvocationTargetException {
            return target.call(subclass == null ? null : Unsafe.getUnsafe().allocateInstance(subclass), arguments);
        }
    }
}
