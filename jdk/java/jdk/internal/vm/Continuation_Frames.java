package jdk.internal.vm;

import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;
import jdk.internal.misc.Unsafe;
import jkiln.vm.Alias;
import jkiln.vm.Build;
import jkiln.vm.Continuations;
import jkiln.vm.Internal;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Traces;
import jkiln.vm.Unchecked;

/** A continuation keeps its frames in an array that only the runtime looks into. */
@Patch
public final class Continuation_Frames {
    /** The JDK's code for a continuation that is inside a critical section. */
    private static final int PINNED = 2;

    @Alias private static Unsafe U;
    @Alias private static long MOUNTED_OFFSET;
    @Alias private static boolean PRESERVE_SCOPED_VALUE_CACHE;
    @Alias private static JavaLangAccess JLA;

    /** Null unless it has suspended and not yet ended. */
    private Object[] frames;
    private int pins;
    /** What it ended with, on its way to the caller of {@code run}. */
    private Throwable failure;

    private Continuation_Frames() {}

    /** Without the JDK's tuning property, so that it runs at build time and the fields are constants. */
    @Replace("<clinit>")
    private static void initialize() {
        U = Unsafe.getUnsafe();
        MOUNTED_OFFSET = U.objectFieldOffset(Continuation.class, "mounted");
        PRESERVE_SCOPED_VALUE_CACHE = true;
        JLA = SharedSecrets.getJavaLangAccess();
    }

    @Internal
    private static Continuation_Frames current() {
        return (Continuation_Frames) (Object) JLA.getContinuation(JLA.currentCarrierThread());
    }

    /** The outermost frame of every continuation. */
    @Internal
    @Unchecked
    public static void runCurrent() {
        Continuation_Frames current = current();
        try {
            enter((Continuation) (Object) current, false);
        } catch (Throwable failure) {
            current.failure = failure;
        }
    }

    @Alias
    private static native void enter(Continuation continuation, boolean isResumed);

    @Replace
    @Internal
    private static void enterSpecial(Continuation continuation, boolean isResumed, boolean isVirtualThread) {
        Continuation_Frames state = (Continuation_Frames) (Object) continuation;
        state.frames = Continuations.resume(state.frames, isVirtualThread);
        Throwable failure = state.failure;
        if (failure != null) {
            state.failure = null;
            throw Build.raise(failure);
        }
    }

    @Replace
    @Internal
    private static int doYield() {
        if (current().pins != 0) {
            return PINNED;
        }
        Continuations.suspend();
        return 0;
    }

    @Replace
    private boolean isStarted() {
        return frames != null;
    }

    @Replace
    @Unchecked
    public static void pin() {
        Continuation_Frames current = current();
        if (current != null) {
            current.pins++;
        }
    }

    @Replace
    @Unchecked
    public static void unpin() {
        Continuation_Frames current = current();
        if (current != null) {
            if (current.pins == 0) {
                throw new IllegalStateException("Not pinned");
            }
            current.pins--;
        }
    }

    @Replace
    private static int isPinned0(ContinuationScope scope) {
        Continuation_Frames current = current();
        return current != null && current.pins != 0 ? PINNED : 0;
    }

    @Alias
    private native void mount();

    @Alias
    private native void unmount();

    /** Counting as mounted keeps any other thread from running it meanwhile. */
    @Replace
    public StackTraceElement[] getStackTrace() {
        mount();
        try {
            return frames == null ? new StackTraceElement[0] : Traces.ofSuspended(frames);
        } finally {
            unmount();
        }
    }
}
