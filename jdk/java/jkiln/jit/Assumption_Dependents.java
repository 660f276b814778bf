package jkiln.jit;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import jkiln.vm.Alias;
import jkiln.vm.Internal;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Invalidates the code that relies on an assumption. */
@Patch
@Internal
final class Assumption_Dependents {
    @Alias private String name;
    @Alias private volatile boolean isValid;

    /** Guarded by {@link Code#LOCK}. They are weak, since an assumption often outlives the functions that test it. */
    private ArrayList<WeakReference<Code>> dependents;

    /** The code goes first: whoever sees the flag may rely on that. */
    @Replace
    public void invalidate() {
        if (!isValid) {
            return;
        }
        ArrayList<Code> discarded = new ArrayList<>();
        synchronized (Code.LOCK) {
            for (int index = 0; dependents != null && index < dependents.size(); index++) {
                Code code = dependents.get(index).get();
                if (code != null && code.discard()) {
                    discarded.add(code);
                }
            }
            dependents = null;
            isValid = false;
        }
        for (Code code : discarded) {
            Compiler.trace(code.target, "invalidated by the assumption ", name);
        }
    }

    /** The caller holds the lock. Returns whether the assumption is still valid. */
    boolean register(Code code) {
        if (isValid) {
            if (dependents == null) {
                dependents = new ArrayList<>();
            }
            if (Integer.bitCount(dependents.size()) == 1) {
                dropDead();
            }
            dependents.add(new WeakReference<>(code));
        }
        return isValid;
    }

    private void dropDead() {
        ArrayList<WeakReference<Code>> living = new ArrayList<>();
        for (WeakReference<Code> dependent : dependents) {
            if (!dependent.refersTo(null)) {
                living.add(dependent);
            }
        }
        if (2 * living.size() <= dependents.size()) {
            dependents = living;
        }
    }
}
