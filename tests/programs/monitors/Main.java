import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Threads, monitors, parking and interrupts. */
public class Main {
    interface Action {
        void run() throws Exception;
    }

    static final Object LOCK = new Object();
    static final ScopedValue<String> USER = ScopedValue.newInstance();
    static long counter;
    static volatile boolean done;

    public static void main(String[] arguments) throws Exception {
        System.out.println(Thread.currentThread().getName() + " " + Thread.currentThread().getThreadGroup().getName());
        reentry();
        contention();
        handOver();
        states();
        interrupts();
        permits();
        otherStacks();
        uncaught();
        ScopedValue.where(USER, "scoped").run(() -> System.out.println(USER.get()));
        Thread.ofVirtual().start(() -> System.out.println(Thread.currentThread().isVirtual())).join();

        Thread main = Thread.currentThread();
        start(() -> {
            main.join();
            System.out.println("after main: " + main.getState());
        });
        Thread.ofPlatform().daemon().start(LockSupport::park);
    }

    static Thread start(Action action) {
        Thread thread = new Thread(() -> attempt(action));
        thread.start();
        return thread;
    }

    static void attempt(Action action) {
        try {
            action.run();
        } catch (Exception e) {
            System.out.println(e + " " + Thread.currentThread().isInterrupted());
        }
    }

    static void awaitState(Thread thread, Thread.State state) {
        while (thread.getState() != state) {
            Thread.yield();
        }
        System.out.println(state);
    }

    static int nest(Object[] locks, int depth) {
        synchronized (locks[depth % locks.length]) {
            return depth == 0 ? 0 : nest(locks, depth - 1) + (Thread.holdsLock(locks[depth % locks.length]) ? 1 : 0);
        }
    }

    static void reentry() {
        Object[] locks = {LOCK, new int[0], "literal", Main.class};
        System.out.println(nest(locks, 100) + " " + Thread.holdsLock(LOCK));
        attempt(LOCK::notify);
        attempt(LOCK::wait);
        Object object = new Object();
        synchronized (object) {
            int hash = object.hashCode();
            System.gc();
            System.out.println(hash == System.identityHashCode(object) && Thread.holdsLock(object));
        }
    }

    static void contention() throws Exception {
        ReentrantLock lock = new ReentrantLock();
        long[] guarded = new long[1];
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            threads.add(start(() -> {
                for (int round = 0; round < 20_000; round++) {
                    synchronized (LOCK) {
                        counter++;
                        if (round % 1000 == 0) {
                            Thread.yield();
                        }
                    }
                }
                for (int round = 0; round < 500; round++) {
                    lock.lock();
                    guarded[0]++;
                    lock.unlock();
                }
            }));
        }
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println(counter + " " + guarded[0]);
    }

    static void handOver() throws Exception {
        ArrayDeque<Integer> queue = new ArrayDeque<>();
        for (int i = 0; i < 4; i++) {
            start(() -> {
                for (int item = 1; item <= 250; item++) {
                    synchronized (queue) {
                        while (queue.size() == 2) {
                            queue.wait(item % 2);
                        }
                        queue.add(item);
                        queue.notifyAll();
                    }
                }
            });
        }
        int sum = 0;
        for (int taken = 0; taken < 1000; taken++) {
            synchronized (queue) {
                while (queue.isEmpty()) {
                    queue.wait();
                }
                sum += queue.remove();
                queue.notifyAll();
            }
        }
        System.out.println(sum);
    }

    static void states() throws Exception {
        System.out.println(new Thread().getState());
        Thread thread;
        synchronized (LOCK) {
            thread = start(() -> {
                synchronized (LOCK) {
                    LOCK.wait();
                }
            });
            awaitState(thread, Thread.State.BLOCKED);
        }
        awaitState(thread, Thread.State.WAITING);
        synchronized (LOCK) {
            LOCK.notify();
            awaitState(thread, Thread.State.BLOCKED);
        }
        thread.join();
        System.out.println(thread.getName() + " " + thread.getState() + " " + thread.isAlive());
        attempt(thread::start);
    }

    static void interrupts() throws Exception {
        Action waiting = () -> {
            synchronized (LOCK) {
                LOCK.wait(Long.MAX_VALUE);
            }
        };
        for (Action action : List.of(waiting, () -> Thread.sleep(Long.MAX_VALUE))) {
            Thread thread = start(action);
            awaitState(thread, Thread.State.TIMED_WAITING);
            thread.interrupt();
            thread.join();
            Thread.currentThread().interrupt();
            attempt(action);
        }
        Thread parked = start(() -> new CountDownLatch(1).await());
        awaitState(parked, Thread.State.WAITING);
        parked.interrupt();
        parked.join();
    }

    static void permits() throws Exception {
        LockSupport.unpark(Thread.currentThread());
        synchronized (LOCK) {
            LOCK.wait(1);
        }
        Thread.sleep(1);
        LockSupport.park();
        LockSupport.parkNanos(1000);
        LockSupport.parkUntil(System.currentTimeMillis() + 2);
        System.out.println("the permit outlived waiting and sleeping");
    }

    static void spin(CountDownLatch started) {
        started.countDown();
        while (!done) {
            Thread.onSpinWait();
        }
    }

    static void otherStacks() throws Exception {
        CountDownLatch started = new CountDownLatch(1);
        Thread thread = start(() -> spin(started));
        started.await();
        System.gc();
        for (StackTraceElement frame : Thread.getAllStackTraces().get(thread)) {
            if (frame.getMethodName().equals("attempt")) {
                System.out.println(frame);
            }
        }
        done = true;
        thread.join();
    }

    static void uncaught() throws Exception {
        Thread.ofPlatform()
                .name("doomed")
                .uncaughtExceptionHandler((thread, e) -> System.out.println(thread.getName() + " " + e))
                .start(() -> {
                    throw new IllegalStateException("uncaught");
                })
                .join();
    }
}
