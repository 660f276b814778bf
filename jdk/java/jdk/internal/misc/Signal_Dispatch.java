package jdk.internal.misc;

import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.SignalDispatcher;

/** Starts the dispatching thread on demand. */
@Patch
public final class Signal_Dispatch {
    private Signal_Dispatch() {}

    @Replace
    private static long handle0(int signal, long handler) {
        // The program expects to replace the JDK's own handlers, and may call them from its own.
        Terminator_Lazy.setup();
        return SignalDispatcher.handle(signal, handler);
    }

    @Alias
    public static native void dispatch(int signal);
}
