package jkiln.jit;

import jkiln.vm.Alias;
import jkiln.vm.Internal;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Counts a target's calls, and sends them to its compiled code. */
@Patch
@Internal
abstract class CallTarget_Compilation {
    /** Null while it is interpreted. */
    volatile Code code;
    /** Calls and iterations since it was last compiled. Threads may lose each other's counts. */
    int heat;
    /** The fields below it belong to the {@link Compiler}. */
    boolean isQueued;
    boolean hasBackedOff;
    int invalidations;

    static CallTarget_Compilation of(CallTarget target) {
        return (CallTarget_Compilation) (Object) target;
    }

    private CallTarget self() {
        return (CallTarget) (Object) this;
    }

    @Alias
    protected abstract Object execute(Object[] args);

    @Replace
    private boolean executesInPlace() {
        return Directives.inCompiledCode() && Machine.inlines(self());
    }

    @Replace
    private Object enter(Object[] args) {
        Code current = code;
        if (current == null) {
            warm(Compiler.ITERATIONS_PER_CALL);
            return execute(args);
        }
        return Machine.run(self(), current.address, current.constants, args);
    }

    @Replace
    public final void reportLoop(int iterations) {
        if (!Directives.inCompiledCode() && iterations > 0 && code == null) {
            warm(iterations);
        }
    }

    private void warm(int amount) {
        heat = (int) Math.min(Integer.MAX_VALUE, (long) heat + amount);
        if (heat >= Compiler.THRESHOLD && !isQueued && !hasBackedOff) {
            Compiler.submit(self());
        }
    }

    @Replace
    public final boolean compile() {
        return code != null || Compiler.compileNow(self());
    }

    @Replace
    public final boolean isCompiled() {
        return code != null;
    }
}
