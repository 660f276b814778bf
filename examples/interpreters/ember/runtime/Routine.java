package ember.runtime;

import jkiln.jit.CallTarget;

/** The code of a function. Its first argument is the {@link Closure} that is called, and the guest's arguments follow. */
public abstract class Routine extends CallTarget {
    final int arity;
    private final String name;

    Routine(String name, int arity) {
        this.name = name;
        this.arity = arity;
    }

    /** The compiler's trace shows this. */
    @Override
    public String toString() {
        return name;
    }
}
