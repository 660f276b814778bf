package jkiln.jit;

import jdk.internal.ref.CleanerFactory;
import jdk.internal.vm.annotation.DontInline;
import jkiln.vm.Internal;

/** Owns the machine code of one compilation. Its constants hold it, and each running call holds those. */
@Internal
final class Code {
    /** Guards which code is installed, and what it depends on. */
    static final Object LOCK = new Object();

    /** After this many of its codes have given themselves up, a target stays interpreted. */
    private static final int MOST_INVALIDATIONS = 100;

    final CallTarget target;
    final Object[] constants;
    final long address;
    private final long unit;

    Code(CallTarget target, long unit, Object[] constants) {
        this.target = target;
        this.unit = unit;
        this.constants = constants;
        address = Machine.address(unit);
        constants[0] = this;
        if (Compiler.WRITES_PERF_MAP) {
            // The map gives an address one name for the whole run, so this code is never freed.
            PerfMap.add(address, Machine.size(unit), Compiler.nameOf(target));
        } else {
            CleanerFactory.cleaner().register(this, new Release(unit));
        }
    }

    private record Release(long unit) implements Runnable {
        @Override
        public void run() {
            Machine.release(unit);
        }
    }

    /** Returns false if an assumption has been invalidated since the compiler read it. */
    boolean install() {
        synchronized (LOCK) {
            Assumption assumption;
            for (int index = 0; (assumption = Machine.assumption(unit, constants, index)) != null; index++) {
                if (!((Assumption_Dependents) (Object) assumption).register(this)) {
                    return false;
                }
            }
            CallTarget_Compilation.of(target).code = this;
            return true;
        }
    }

    /** The caller holds the lock. Returns whether the code was installed. */
    boolean discard() {
        CallTarget_Compilation state = CallTarget_Compilation.of(target);
        Machine.invalidate(unit);
        if (state.code != this) {
            return false;
        }
        state.code = null;
        state.heat = 0;
        return true;
    }

    /** Compiled code calls this for {@link Directives#deoptimizeAndInvalidate}. */
    @DontInline
    static void giveUp(Code code) {
        CallTarget_Compilation state = CallTarget_Compilation.of(code.target);
        synchronized (LOCK) {
            if (!code.discard()) {
                return;
            }
            state.hasBackedOff = ++state.invalidations >= MOST_INVALIDATIONS;
        }
        if (state.hasBackedOff) {
            Compiler.trace(code.target, "backed off: ", "its code keeps invalidating itself");
        } else {
            Compiler.trace(code.target, "invalidated by ", "deoptimizeAndInvalidate");
        }
    }
}
