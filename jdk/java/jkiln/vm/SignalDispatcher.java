package jkiln.vm;

import jdk.internal.misc.Signal_Dispatch;

/** Passes signals to their Java handlers. Its thread starts with the first handler. */
@Internal
public final class SignalDispatcher implements Runnable {
    @RunTimeState private static boolean isStarted;

    private SignalDispatcher() {}

    /** As {@code Signal.handle0}, whose caller's lock guards it. */
    public static long handle(int signal, long handler) {
        if (!isStarted) {
            Threads.newService("Signal Dispatcher", new SignalDispatcher()).start();
            isStarted = true;
        }
        return install(signal, handler);
    }

    @Override
    public void run() {
        while (true) {
            int signal = awaitSignal();
            try {
                Signal_Dispatch.dispatch(signal);
            } catch (OutOfMemoryError full) {
                // There is no room for the handler's thread; a later signal may find some.
            }
        }
    }

    private static native long install(int signal, long handler);

    private static native int awaitSignal();
}
