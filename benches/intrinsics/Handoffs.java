import java.util.concurrent.locks.LockSupport;

/** Platform threads that wait for each other. It takes the name of a case, and prints a count. */
public class Handoffs {
    private static final int INCREMENTS = 4_000_000;
    private static final int TURNS = 20_000;

    private static final Object LOCK = new Object();
    private static long count;
    private static volatile int turn;

    private static void contend() {
        for (int step = 0; step < INCREMENTS; step++) {
            synchronized (LOCK) {
                count++;
            }
        }
    }

    private static void park(int self, Thread other) {
        for (int step = 0; step < TURNS; step++) {
            while (turn != self) {
                LockSupport.park();
            }
            count++;
            turn = 1 - self;
            LockSupport.unpark(other);
        }
    }

    private static void await(int self) {
        synchronized (LOCK) {
            for (int step = 0; step < TURNS; step++) {
                while (turn != self) {
                    try {
                        LOCK.wait();
                    } catch (InterruptedException unexpected) {
                        throw new AssertionError(unexpected);
                    }
                }
                count++;
                turn = 1 - self;
                LOCK.notify();
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread[] threads = new Thread[args[0].equals("synchronized") ? 4 : 2];
        for (int index = 0; index < threads.length; index++) {
            int self = index;
            threads[index] = new Thread(switch (args[0]) {
                case "synchronized" -> Handoffs::contend;
                case "park" -> () -> park(self, threads[1 - self]);
                case "wait" -> () -> await(self);
                default -> throw new IllegalArgumentException(args[0]);
            });
        }
        for (Thread thread : threads) {
            thread.start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println(count);
    }
}
