package java.lang.reflect;

import jkiln.vm.Benign;
import jkiln.vm.Computed;
import jkiln.vm.Internal;
import jkiln.vm.Invoker;
import jkiln.vm.LeftOut;
import jkiln.vm.MetadataEntries;
import jkiln.vm.Patch;
import jkiln.vm.Recording;

/** The generated code that calls a method or constructor. */
@Patch
@SuppressWarnings("exports") // Only support code sees what a patch adds.
public final class Executable_Invoker {
    /** Null in a member that was made at run time. */
    @Computed private Invoker invoker;
    /** Calls this very method, even where it is overridden. */
    @Computed private Invoker exactInvoker;

    private Executable_Invoker() {}

    @Benign
    @Internal
    public Invoker invoker() {
        Executable_Invoker known = invoker != null ? this : root();
        if (known.invoker != null) {
            return known.invoker;
        }
        MemberTable table = table();
        return pick(table == null ? null : isMethod() ? table.methodInvokers : table.constructorInvokers);
    }

    @Benign
    @Internal
    public Invoker exactInvoker() {
        Executable_Invoker known = exactInvoker != null ? this : root();
        if (known.exactInvoker != null) {
            return known.exactInvoker;
        }
        return pick(table() == null ? null : table().exactInvokers);
    }

    private Executable self() {
        return (Executable) (Object) this;
    }

    private boolean isMethod() {
        return self() instanceof Method;
    }

    private Executable_Invoker root() {
        Object root = self().getRoot();
        return root == null ? this : (Executable_Invoker) root;
    }

    private MemberTable table() {
        Class_Members members = (Class_Members) (Object) self().getDeclaringClass();
        return isMethod() ? members.methods : members.constructors;
    }

    @Internal
    private Invoker pick(Invoker[] invokers) {
        int slot = self() instanceof Method method ? ((Method_Calls) (Object) method).slot : ((Constructor<?>) self()).getSlot();
        String name = isMethod() ? self().getName() : "<init>";
        if (invokers == null || slot >= invokers.length || invokers[slot] == null) {
            throw LeftOut.method(self().getDeclaringClass(), name, self().getSharedParameterTypes());
        }
        if (Recording.takesAll()) {
            Recording.add(MetadataEntries.method(self().getDeclaringClass(), name, self().getSharedParameterTypes()));
        }
        return invokers[slot];
    }
}
