package java.lang.invoke;

import java.lang.invoke.VarHandle.AccessMode;
import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Internal;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Access modes as data. The builder implements the native methods for each class of handle. */
@Patch
class VarHandle_Modes {
    /** A bit for each mode. */
    native int supportedModes();

    /** The first of the arguments is this handle. */
    native Object access(int mode, Object[] arguments);

    @Alias
    @Benign
    native MethodType accessModeType(int accessType);

    private VarHandle self() {
        return (VarHandle) (Object) this;
    }

    @Replace
    boolean isAccessModeSupported(AccessMode mode) {
        return (((VarHandle_Modes) (Object) self().asDirect()).supportedModes() >> mode.ordinal() & 1) != 0;
    }

    @Alias
    @Benign
    native MethodHandle getMethodHandle(int mode);

    @Replace
    @Internal
    MethodHandle getMethodHandleUncached(int ordinal) {
        AccessMode mode = AccessMode.valueFromOrdinal(ordinal);
        if (!isAccessModeSupported(mode)) {
            throw new UnsupportedOperationException();
        }
        return new Primitives.VariableAccess(self().accessModeType(mode).insertParameterTypes(0, VarHandle.class), ordinal);
    }

    /** For a handle with exact behaviour. The call site's type comes as a descriptor, and as messages show it. */
    @Internal
    final void checkExact(int mode, String descriptor, String shown) {
        MethodType own = self().accessModeType(AccessMode.valueFromOrdinal(mode));
        if (!own.toMethodDescriptorString().equals(descriptor)) {
            throw new WrongMethodTypeException("handle's method type " + own + " but found " + shown);
        }
    }
}
