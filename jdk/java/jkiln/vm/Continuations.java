package jkiln.vm;

import jdk.internal.vm.Continuation_Frames;

/** Switches between a carrier's frames and those of a continuation. */
@Internal
public final class Continuations {
    private static final Object[] NO_FRAMES = new Object[0];

    @RunTimeState private static boolean areUsed;

    private Continuations() {}

    /** Runs the current continuation, from its start if it has no frames. Returns its frames, or null if it ended. */
    public static Object[] resume(Object[] frames, boolean isVirtualThread) {
        if (!areUsed) {
            areUsed = true;
        }
        return run(frames == null ? NO_FRAMES : frames, isVirtualThread);
    }

    /** The runtime calls this as the first frame of each continuation. */
    @Unchecked
    static void start() {
        // In a program without continuations, this lets the analysis drop the rest.
        if (areUsed) {
            Continuation_Frames.runCurrent();
        }
    }

    private static native Object[] run(Object[] frames, boolean isVirtualThread);

    /** Makes {@link #resume} return. It returns itself when the continuation is resumed, perhaps on another carrier. */
    public static native void suspend();

    public static native void setCurrentThread(Thread thread);
}
