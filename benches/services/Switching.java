import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** Virtual threads. Prints one figure: nanoseconds for each switch, or bytes for each parked thread. */
public final class Switching {
    private static final int PARKED = 1_000_000;
    private static final int ROUNDS = 4;

    private static volatile Object garbage;
    private static volatile int turn;

    public static void main(String[] arguments) throws Exception {
        System.out.println(switch (arguments[0]) {
            case "yield" -> fastest(200_000, count -> yieldAt(0, count));
            case "deep-yield" -> fastest(200_000, count -> yieldAt(1000, count));
            case "park" -> fastest(200_000, Switching::passByParking);
            case "monitor" -> fastest(20_000, Switching::passByMonitor);
            case "start" -> fastest(200_000, Switching::startMany);
            default -> parkMany(arguments[0]);
        });
    }

    private interface Work {
        void run(int count) throws Exception;
    }

    /** The first rounds warm HotSpot up. */
    private static double fastest(int count, Work work) throws Exception {
        long best = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            work.run(count);
            best = Math.min(best, System.nanoTime() - start);
        }
        return (double) best / count;
    }

    private static void inTwo(Work work) throws InterruptedException {
        Thread[] pair = new Thread[2];
        for (int side = 0; side < 2; side++) {
            int own = side;
            pair[side] = Thread.startVirtualThread(() -> {
                try {
                    work.run(own);
                } catch (Exception failure) {
                    throw new IllegalStateException(failure);
                }
            });
        }
        pair[0].join();
        pair[1].join();
    }

    private static void yieldAt(int depth, int count) throws InterruptedException {
        inTwo(side -> garbage = descend(depth, count / 2));
    }

    private static int descend(int depth, int count) {
        if (depth > 0) {
            return descend(depth - 1, count) * 31 + depth;
        }
        for (int index = 0; index < count; index++) {
            Thread.yield();
        }
        return 0;
    }

    private static void passByParking(int count) throws InterruptedException {
        Thread[] threads = new Thread[2];
        CountDownLatch known = new CountDownLatch(2);
        inTwo(side -> {
            threads[side] = Thread.currentThread();
            known.countDown();
            known.await();
            for (int index = 0; index < count / 2; index++) {
                while (turn != side) {
                    LockSupport.park();
                }
                turn = 1 - side;
                LockSupport.unpark(threads[1 - side]);
            }
        });
    }

    private static void passByMonitor(int count) throws InterruptedException {
        Object lock = new Object();
        inTwo(side -> {
            for (int index = 0; index < count / 2; index++) {
                synchronized (lock) {
                    while (turn != side) {
                        lock.wait();
                    }
                    turn = 1 - side;
                    lock.notify();
                }
            }
        });
    }

    private static void startMany(int count) throws InterruptedException {
        CountDownLatch ended = new CountDownLatch(count);
        for (int index = 0; index < count; index++) {
            Thread.startVirtualThread(ended::countDown);
        }
        ended.await();
    }

    private static double parkMany(String figure) throws InterruptedException {
        long before = usedHeap();
        List<Thread> threads = new ArrayList<>(PARKED);
        for (int index = 0; index < PARKED; index++) {
            threads.add(Thread.startVirtualThread(LockSupport::park));
        }
        for (Thread thread : threads) {
            while (thread.getState() != Thread.State.WAITING) {
                Thread.sleep(1);
            }
        }
        double bytes = (double) (usedHeap() - before) / threads.size();
        return figure.equals("parked") ? bytes : youngPauseMicros();
    }

    private static long usedHeap() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private static double youngPauseMicros() {
        var young = ManagementFactory.getGarbageCollectorMXBeans().getFirst();
        long count = young.getCollectionCount();
        long millis = young.getCollectionTime();
        while (young.getCollectionCount() < count + 20) {
            for (int index = 0; index < 10_000; index++) {
                garbage = new byte[1000];
            }
        }
        return 1000.0 * (young.getCollectionTime() - millis) / (young.getCollectionCount() - count);
    }
}
