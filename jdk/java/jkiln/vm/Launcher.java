package jkiln.vm;

/** What the {@code java} command does around {@code main}. */
@Internal
public final class Launcher {
    private Launcher() {}

    static void run() {
        Threads.adopt(Build.mainThread());
        int status = 0;
        try {
            Platform.start();
            if (JavaCommand.isThisProcess()) {
                JavaCommand.callMain(Platform.arguments());
            } else {
                Build.callMain(Platform.arguments());
            }
        } catch (Throwable failure) {
            status = 1;
            Threads.reportUncaught(failure);
        }
        // With no other thread and no hook, nobody could see the main thread end.
        if (Threads.areMany || Shutdown_Hooks.hasHooks) {
            Threads.end();
            Threads.awaitNonDaemons();
        }
        if (Shutdown_Hooks.hasHooks) {
            Shutdown_Hooks.shutdown();
        }
        Shutdown_Hooks.halt0(LeftOut.exitStatus(status));
    }
}
