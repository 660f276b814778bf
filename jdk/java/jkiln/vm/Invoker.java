package jkiln.vm;

import java.lang.reflect.InvocationTargetException;
import jdk.internal.reflect.Conversions;
import jdk.internal.vm.annotation.ForceInline;

/** Calls one method or constructor. The builder generates the subclasses. */
public abstract class Invoker {
    /** Which target it has, where its class serves several. */
    int index;

    /**
     * There is an argument for each parameter. If one of them, or the receiver, does not have exactly the right type,
     * nothing is called, and the result is the invoker itself. Without a receiver, a constructor allocates one.
     */
    public abstract Object invoke(Object receiver, Object[] arguments) throws Throwable;

    /** Likewise, with the target's failures wrapped as reflection's are. */
    @Internal
    @ForceInline
    public final Object reflect(Object receiver, Object[] arguments) throws InvocationTargetException {
        try {
            return invoke(receiver, arguments);
        } catch (Throwable failure) {
            throw Conversions.thrownByTarget(failure);
        }
    }

    /** For a target that has no parameters, and declares no exceptions. Inlining keeps the callers' invokers apart. */
    @Internal
    @ForceInline
    public final Object run() {
        try {
            return invoke(null, null);
        } catch (Throwable failure) {
            throw Build.raise(failure);
        }
    }
}
