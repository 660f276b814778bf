package java.lang;

import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Traces;

/** The executable has no bytecode from which to describe what was null, so the builder has done that. */
@Patch
final class NullPointerException_Message {
    @Replace
    private String getExtendedNPEMessage() {
        return ((Throwable_Trace) (Object) this).backtrace instanceof int[] trace ? Traces.nullMessage(trace) : null;
    }
}
