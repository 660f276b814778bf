package jkiln.jit;

/**
 * A function of an interpreted program. In an executable, its {@link #execute} method is specialized for this very
 * object and compiled to machine code once it is hot. On a JVM it is only ever called.
 */
public abstract class CallTarget {
    protected CallTarget() {}

    /** Interprets the function. To the compiler, {@code this} is a constant. */
    protected abstract Object execute(Object[] args);

    /**
     * Runs the function. Where compiled code calls a target that is constant to it, that is a direct call, which the
     * compiler may inline.
     */
    public final Object call(Object... args) {
        return executesInPlace() ? execute(args) : enter(args);
    }

    /** Compiles the function now, unless it is compiled, and says whether that worked. */
    public final boolean compile() {
        return false;
    }

    /** Whether the next call would run compiled code. */
    public final boolean isCompiled() {
        return false;
    }

    /** Tells that one of the function's loops has run, which makes it hotter. It is free in compiled code. */
    public final void reportLoop(int iterations) {}

    private boolean executesInPlace() {
        return true;
    }

    private Object enter(Object[] args) {
        return execute(args);
    }
}
