package java.lang.reflect;

import jdk.internal.misc.Unsafe;
import jdk.internal.reflect.CallerSensitive;
import jdk.internal.reflect.Conversions;
import jdk.internal.reflect.Reflection;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jkiln.vm.Alias;
import jkiln.vm.Internal;
import jkiln.vm.Invoker;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Reset;

/** Calls go straight to the invoker. For a constant method, the builder replaces {@link #checkCaller} and {@link #call}. */
@Patch
final class Method_Calls {
    @Alias Class<?> clazz;
    @Alias int slot;
    @Alias int modifiers;
    @Alias Class<?>[] parameterTypes;
    /** Set once the class is initialized. */
    @Reset private Invoker ready;

    @Replace
    @ForceInline
    @CallerSensitive
    Object invoke(Object receiver, Object[] arguments) throws IllegalAccessException, InvocationTargetException {
        if (!((AccessibleObject) (Object) this).override) {
            checkCaller(Reflection.getCallerClass(), receiver);
        }
        return call(receiver, arguments);
    }

    @Internal
    @DontInline
    private void checkCaller(Class<?> caller, Object receiver) throws IllegalAccessException {
        Class<?> target = Modifier.isStatic(modifiers) ? null : receiver.getClass();
        ((AccessibleObject) (Object) this).checkAccess(caller, clazz, target, modifiers);
    }

    @Internal
    @DontInline
    private Object call(Object receiver, Object[] arguments) throws InvocationTargetException {
        Invoker invoker = ready;
        if (invoker != null && (arguments == null ? 0 : arguments.length) == parameterTypes.length) {
            Object result = invoker.reflect(receiver, arguments);
            if (result != invoker) {
                return result;
            }
        }
        return convertAndCall(receiver, arguments);
    }

    @Internal
    @DontInline
    private Object convertAndCall(Object receiver, Object[] arguments) throws InvocationTargetException {
        Invoker invoker = ((Executable_Invoker) (Object) this).invoker();
        if (Modifier.isStatic(modifiers)) {
            // Not inside the call, where a failure would count as the target's.
            Unsafe.getUnsafe().ensureClassInitialized(clazz);
        } else if (!clazz.isInstance(receiver)) {
            throw Conversions.wrongReceiver(receiver, clazz);
        }
        ready = invoker;
        return invoker.reflect(receiver, Conversions.arguments(arguments, parameterTypes));
    }
}
