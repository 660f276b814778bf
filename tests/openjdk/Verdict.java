package harness;

/** Judges a test as jtreg does: it passes if its main method returns, and none of its threads has thrown. */
public final class Verdict extends ThreadGroup {
    private static final int PASSED = 95;

    public interface Body {
        void run(String[] arguments) throws Throwable;
    }

    private volatile boolean hasFailed;

    private Verdict() {
        super("MainThreadGroup");
    }

    public static void of(Body test, String[] arguments) throws InterruptedException {
        Verdict verdict = new Verdict();
        Thread thread = new Thread(verdict, () -> {
            try {
                test.run(arguments);
            } catch (Throwable failure) {
                verdict.uncaughtException(Thread.currentThread(), failure);
            }
        }, "MainThread");
        thread.start();
        thread.join();
        System.exit(verdict.hasFailed ? 1 : PASSED);
    }

    @Override
    public void uncaughtException(Thread thread, Throwable failure) {
        hasFailed = true;
        System.err.print("FAILED: ");
        failure.printStackTrace();
    }
}
