import java.util.concurrent.locks.LockSupport;

/** When main fails, the process waits for other threads but not for daemons, runs its hook and exits with 1. */
public class Main {
    static volatile long spins;

    public static void main(String[] args) {
        Thread parked = Thread.ofPlatform().daemon().start(() -> {
            while (true) {
                LockSupport.park();
            }
        });
        Thread busy = Thread.ofPlatform().daemon().start(() -> {
            while (true) {
                spins++;
            }
        });
        Thread main = Thread.currentThread();
        Thread.ofPlatform().start(() -> {
            while (main.isAlive()) {
                LockSupport.parkNanos(1_000_000);
            }
            System.out.println("outlived main");
        });
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            System.out.println("daemons are alive in the hook: " + (parked.isAlive() && busy.isAlive()));
        }));
        main.setUncaughtExceptionHandler((_, e) -> System.out.println("main failed: " + e));
        throw new IllegalStateException("on purpose");
    }
}
