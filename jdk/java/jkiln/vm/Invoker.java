package jkiln.vm;

import jdk.internal.vm.annotation.ForceInline;

/** Calls one method or constructor. The builder generates a subclass for each that reflection may call. */
public abstract class Invoker {
    /** The arguments have exactly the parameters' types. Without a receiver, a constructor allocates one. */
    public abstract Object invoke(Object receiver, Object[] arguments) throws Throwable;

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
