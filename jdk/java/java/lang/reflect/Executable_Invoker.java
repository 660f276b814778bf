package java.lang.reflect;

import jkiln.vm.Benign;
import jkiln.vm.Computed;
import jkiln.vm.Invoker;
import jkiln.vm.Patch;
import jkiln.vm.Unsupported;

/** The generated code that calls a method or constructor. */
@Patch
@SuppressWarnings("exports") // Only support code sees what a patch adds.
public final class Executable_Invoker {
    @Computed private Invoker invoker;
    /** Calls this very method, even where it is overridden. */
    @Computed private Invoker exactInvoker;

    private Executable_Invoker() {}

    @Benign
    public Invoker invoker() {
        return invoker != null ? invoker : root().invoker();
    }

    @Benign
    public Invoker exactInvoker() {
        return exactInvoker != null ? exactInvoker : root().exactInvoker();
    }

    /** A copy that was made at run time has only its root to go by. */
    private Executable_Invoker root() {
        Executable self = (Executable) (Object) this;
        if (self.getRoot() == null) {
            throw Unsupported.leftOut("The code of", self.getDeclaringClass().getName() + "." + self.getName());
        }
        return (Executable_Invoker) (Object) self.getRoot();
    }
}
