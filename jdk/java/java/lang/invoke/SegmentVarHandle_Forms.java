package java.lang.invoke;

import java.lang.foreign.MemorySegment;
import jkiln.vm.Alias;
import jkiln.vm.Internal;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** One class serves all types of value, so the builder picks the code of an access by the handle's form. */
@Patch
final class SegmentVarHandle_Forms {
    @Alias VarForm vform;

    @Replace
    MethodType accessModeTypeUncached(VarHandle.AccessType access) {
        VarForm_Image form = (VarForm_Image) (Object) vform;
        return form.coordinateCount == 2
                ? access.accessModeType(MemorySegment.class, form.valueType, long.class)
                : access.accessModeType(MemorySegment.class, form.valueType, long.class, long.class);
    }

    /** For an access that the form has no code for. */
    @Internal
    private RuntimeException misfit(int mode, String access) {
        boolean isSupported = (((VarHandle_Modes) (Object) this).supportedModes() >> mode & 1) != 0;
        return isSupported ? VarHandleFailures.wrongType(access) : VarHandleFailures.unsupported(access);
    }
}
