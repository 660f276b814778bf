package java.lang;

import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Build;
import jkiln.vm.Given;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Traces;

/** A backtrace is an array of return addresses. */
@Patch
public final class Throwable_Trace {
    @Alias private static StackTraceElement[] UNASSIGNED_STACK;

    @Alias @Benign static volatile boolean jfrTracing;

    @Alias Object backtrace;
    @Alias private StackTraceElement[] stackTrace;
    @Alias private Throwable cause;
    @Alias private java.util.List<Throwable> suppressedExceptions;

    private Throwable_Trace() {}

    /** Makes an error immutable, so that any thread can throw it any number of times. */
    public static OutOfMemoryError freeze(OutOfMemoryError error) {
        Throwable_Trace fields = (Throwable_Trace) (Object) error;
        fields.backtrace = null;
        fields.stackTrace = null;
        fields.cause = null;
        fields.suppressedExceptions = null;
        return error;
    }

    @Replace
    private Throwable fillInStackTrace(int unused) {
        if (!Build.isBuildTime()) {
            backtrace = Traces.capture();
        } else if (!Build.isBooting() && !Given.isForced() && !((Object) this instanceof OutOfMemoryError)) {
            // The trace would show who triggers the initializer, which only the run can tell.
            Build.requireRunTime();
        }
        return (Throwable) (Object) this;
    }

    @Replace
    private synchronized StackTraceElement[] getOurStackTrace() {
        if (backtrace instanceof int[] trace && (stackTrace == null || stackTrace == UNASSIGNED_STACK)) {
            stackTrace = Traces.elements(trace, getClass());
        }
        return stackTrace != null ? stackTrace : UNASSIGNED_STACK;
    }
}
