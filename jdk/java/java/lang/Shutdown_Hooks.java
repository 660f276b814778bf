package java.lang;

import jkiln.vm.Alias;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.RunTimeState;

/** A program without hooks needs neither signal handlers nor the shutdown sequence. */
@Patch
public final class Shutdown_Hooks {
    @RunTimeState public static volatile boolean hasHooks;

    private Shutdown_Hooks() {}

    @Replace
    static void add(int slot, boolean whileShuttingDown, Runnable hook) {
        hasHooks = true;
        addToSlot(slot, whileShuttingDown, hook);
        Terminator.setup();
    }

    @Original("add")
    private static native void addToSlot(int slot, boolean whileShuttingDown, Runnable hook);

    /** The log is off by default, and would bring the logging system into every executable. */
    @Replace
    private static void logRuntimeExit(int status) {}

    @Replace
    static void beforeHalt() {}

    @Alias
    public static native void shutdown();

    @Alias
    public static native void halt0(int status);
}
