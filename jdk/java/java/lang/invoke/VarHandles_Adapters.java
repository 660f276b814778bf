package java.lang.invoke;

import java.lang.reflect.Executable;
import jkiln.vm.Benign;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

@Patch
@Benign
final class VarHandles_Adapters {
    /** Null if they are unknown. The original would look the member up again, by a name that is no constant. */
    @Replace
    static Class<?>[] exceptionTypes(MethodHandle handle) {
        if (!(handle.asFixedArity() instanceof DirectMethodHandle direct)) {
            return null;
        }
        return ((MemberName_Member) (Object) direct.member).member instanceof Executable executable
                ? executable.getExceptionTypes()
                : new Class<?>[0];
    }
}
