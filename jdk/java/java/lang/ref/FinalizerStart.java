package java.lang.ref;

import jkiln.vm.RunTimeState;
import jkiln.vm.Threads;

/** Starts the finalizer thread, unless it runs. */
public final class FinalizerStart implements Runnable {
    @RunTimeState private static boolean hasStarted;

    public FinalizerStart() {}

    @Override
    public void run() {
        synchronized (FinalizerStart.class) {
            if (!hasStarted) {
                Finalizer_Lazy.startThread(Threads.systemGroup());
                hasStarted = true;
            }
        }
    }
}
