package java.lang.ref;

/** Starts the finalizer thread. It runs on the reference handler's, whose group is the system's. */
final class FinalizerStart implements Runnable {
    @Override
    public void run() {
        Finalizer_Lazy.startThread(Thread.currentThread().getThreadGroup());
    }
}
