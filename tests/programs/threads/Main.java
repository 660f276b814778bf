import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.*;

/** Platform threads and java.util.concurrent. Nothing printed depends on the schedule. */
public class Main {
    interface Action {
        void run() throws Exception;
    }

    static final int WORKERS = 4;
    static final int STEPS = 20_000;

    static volatile boolean stop;
    static int published;
    static int guarded;

    volatile int intField;
    volatile long longField;
    volatile String textField = "";

    public static void main(String[] args) throws Exception {
        lifeCycle();
        monitors();
        waiting();
        interrupts();
        volatiles();
        parking();
        classInitialization();
        locks();
        atomics();
        threadLocals();
        uncaughtExceptions();
        executors();
        concurrentMaps();
        futures();
        forkJoin();
        exit();
    }

    static void show(String label, Object... values) {
        System.out.println(label + ": " + Arrays.toString(values));
    }

    static void fails(String label, Action action) {
        try {
            action.run();
            show(label, "no exception");
        } catch (Exception e) {
            show(label, e);
        }
    }

    static Thread thread(Action action) {
        return new Thread(() -> {
            try {
                action.run();
            } catch (Exception e) {
                show("thread failed", e);
            }
        });
    }

    static Thread start(Action action) {
        Thread thread = thread(action);
        thread.start();
        return thread;
    }

    static void onAllWorkers(Action action) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < WORKERS; i++) {
            threads.add(start(action));
        }
        for (Thread thread : threads) {
            thread.join();
        }
    }

    static void awaitState(Thread thread, Thread.State state) throws InterruptedException {
        while (thread.getState() != state) {
            Thread.sleep(1);
        }
    }

    static void lifeCycle() throws Exception {
        Thread main = Thread.currentThread();
        show("main", main.getName(), main.getThreadGroup().getName(), main.getPriority(), main.isDaemon(), main.getState());
        Thread thread = thread(() -> show("inside", Thread.currentThread().getName(), Thread.currentThread().isAlive()));
        show("new", thread.getState(), thread.isAlive(), thread.threadId() != main.threadId());
        thread.start();
        thread.join();
        show("ended", thread.getState(), thread.isAlive(), thread.getThreadGroup());
        fails("second start", thread::start);
        fails("negative sleep", () -> Thread.sleep(-1));
    }

    static synchronized void addOne() {
        guarded++;
    }

    static void monitors() throws Exception {
        onAllWorkers(() -> {
            for (int i = 0; i < STEPS; i++) {
                synchronized (Main.class) {
                    addOne();
                }
            }
        });
        show("contended", guarded);

        Object lock = new Object();
        int hash = lock.hashCode();
        Thread blocked;
        synchronized (lock) {
            blocked = start(() -> {
                synchronized (lock) {
                    show("entered", Thread.holdsLock(lock));
                }
            });
            awaitState(blocked, Thread.State.BLOCKED);
            System.gc();
            show("held across a collection", Thread.holdsLock(lock), lock.hashCode() == hash);
        }
        blocked.join();
        fails("unwinding", () -> {
            synchronized (lock) {
                throw new IllegalStateException("inside");
            }
        });
        show("released", !Thread.holdsLock(lock));
        fails("notify without the lock", lock::notify);
        fails("wait without the lock", lock::wait);
    }

    static final class Mailbox {
        private Integer letter;

        synchronized void put(int value) throws InterruptedException {
            while (letter != null) {
                wait();
            }
            letter = value;
            notifyAll();
        }

        synchronized int take() throws InterruptedException {
            while (letter == null) {
                wait();
            }
            int value = letter;
            letter = null;
            notifyAll();
            return value;
        }
    }

    static void waiting() throws Exception {
        Mailbox mailbox = new Mailbox();
        Thread senders = start(() -> onAllWorkers(() -> {
            for (int i = 0; i < 200; i++) {
                mailbox.put(i);
            }
        }));
        int sum = 0;
        for (int i = 0; i < 200 * WORKERS; i++) {
            // Waiting must release, and later restore, both levels of the lock.
            synchronized (mailbox) {
                sum += mailbox.take();
            }
        }
        senders.join();
        synchronized (mailbox) {
            mailbox.wait(5);
            show("mailbox", sum, Thread.holdsLock(mailbox));
        }
    }

    static void interrupt(String label, Thread.State state, Action blocking) throws Exception {
        Thread thread = start(() -> {
            fails(label, blocking);
            show("still interrupted", Thread.interrupted());
        });
        awaitState(thread, state);
        thread.interrupt();
        thread.join();
    }

    static void interrupts() throws Exception {
        Thread main = Thread.currentThread();
        interrupt("sleep", Thread.State.TIMED_WAITING, () -> Thread.sleep(600_000));
        interrupt("wait", Thread.State.WAITING, () -> new Mailbox().take());
        interrupt("join", Thread.State.WAITING, main::join);
        interrupt("queue", Thread.State.WAITING, () -> new LinkedBlockingQueue<>().take());
        main.interrupt();
        show("status", main.isInterrupted(), Thread.interrupted(), Thread.interrupted());
        main.interrupt();
        fails("interrupted before sleep", () -> Thread.sleep(600_000));
    }

    static void volatiles() throws Exception {
        Thread spinner = start(() -> {
            // This loop has no call, yet it must see the flag and let the collector in.
            while (!stop) {}
            show("published", published);
        });
        Thread.sleep(20);
        System.gc();
        published = 42;
        stop = true;
        spinner.join();
    }

    static void parking() throws Exception {
        LockSupport.unpark(Thread.currentThread());
        LockSupport.park();
        LockSupport.parkNanos(1_000_000);
        LockSupport.parkUntil(System.currentTimeMillis() + 2);
        var released = new AtomicBoolean();
        Thread parked = start(() -> {
            while (!released.get()) {
                LockSupport.park("gate");
            }
        });
        Object blocker;
        while ((blocker = LockSupport.getBlocker(parked)) == null) {
            Thread.sleep(1);
        }
        released.set(true);
        LockSupport.unpark(parked);
        parked.join();
        Thread.currentThread().interrupt();
        LockSupport.park();
        show("parking", blocker, Thread.interrupted());
    }

    static final class Slow {
        static int value;

        static {
            LockSupport.parkNanos(20_000_000);
            show("initializer", "runs once");
            value = 7;
        }
    }

    static void classInitialization() throws Exception {
        var sum = new AtomicInteger();
        onAllWorkers(() -> sum.addAndGet(Slow.value));
        show("racing initialization", sum);
    }

    static void locks() throws Exception {
        var lock = new ReentrantLock();
        var readWrite = new ReentrantReadWriteLock();
        var permits = new Semaphore(1);
        int[] counts = new int[4];
        var barrier = new CyclicBarrier(WORKERS, () -> counts[3]++);
        onAllWorkers(() -> {
            for (int i = 0; i < 2000; i++) {
                lock.lock();
                counts[0]++;
                lock.unlock();
                readWrite.writeLock().lock();
                counts[1]++;
                readWrite.writeLock().unlock();
                permits.acquire();
                counts[2]++;
                permits.release();
                if (i % 100 == 0) {
                    barrier.await();
                }
            }
        });
        show("locks", Arrays.toString(counts), new CountDownLatch(1).await(2, TimeUnit.MILLISECONDS));
        fails("unlock without the lock", lock::unlock);
    }

    static void atomics() throws Exception {
        var ints = AtomicIntegerFieldUpdater.newUpdater(Main.class, "intField");
        var longs = AtomicLongFieldUpdater.newUpdater(Main.class, "longField");
        var texts = AtomicReferenceFieldUpdater.newUpdater(Main.class, String.class, "textField");
        var target = new Main();
        var total = new AtomicLong();
        var boxed = new AtomicReference<>(0);
        var cells = new AtomicIntegerArray(3);
        var adder = new LongAdder();
        onAllWorkers(() -> {
            for (int i = 0; i < STEPS; i++) {
                ints.incrementAndGet(target);
                longs.addAndGet(target, 1L << 33);
                total.accumulateAndGet(i, Long::sum);
                boxed.updateAndGet(n -> n + 1);
                cells.incrementAndGet(i % 3);
                adder.add(2);
            }
            texts.updateAndGet(target, text -> text + "x");
        });
        show("updaters", target.intField, target.longField, target.textField);
        show("atomics", total, boxed, cells, adder);
    }

    static void threadLocals() throws Exception {
        var local = ThreadLocal.withInitial(() -> "initial");
        var inherited = new InheritableThreadLocal<String>();
        local.set("main's");
        inherited.set("handed down");
        start(() -> {
            show("child's locals", local.get(), inherited.get());
            inherited.set("child's");
        }).join();
        show("main's locals", local.get(), inherited.get());
        local.remove();
        show("removed", local.get());
    }

    static void uncaughtExceptions() throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> show("default handler", thread.getName(), e));
        Runnable failing = () -> {
            throw new IllegalStateException("uncaught");
        };
        Thread.ofPlatform().name("plain").start(failing).join();
        Thread.ofPlatform()
                .name("handled")
                .uncaughtExceptionHandler((thread, e) -> show("own handler", thread.getName(), e))
                .start(failing)
                .join();
    }

    static void executors() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(WORKERS);
        List<Callable<Integer>> tasks = new ArrayList<>();
        for (int n : new int[] {1, 2, 3, 4, 5, 6}) {
            tasks.add(() -> n * n);
        }
        show("invokeAll", pool.invokeAll(tasks).stream().map(Future::resultNow).toList());
        fails("failed task", () -> pool.submit(() -> Integer.parseInt("x")).get());
        Future<?> endless = pool.submit(() -> new Mailbox().take());
        fails("timeout", () -> endless.get(2, TimeUnit.MILLISECONDS));
        show("cancelled", endless.cancel(true), endless.state());
        pool.shutdown();
        show("terminated", pool.awaitTermination(10, TimeUnit.MINUTES));
        try (var timer = Executors.newSingleThreadScheduledExecutor()) {
            show("scheduled", timer.schedule(() -> Thread.currentThread().getName(), 5, TimeUnit.MILLISECONDS).get());
        }
    }

    static void concurrentMaps() throws Exception {
        var counts = new ConcurrentHashMap<String, Integer>();
        var sorted = new ConcurrentSkipListMap<Integer, String>();
        var queue = new ConcurrentLinkedQueue<Integer>();
        onAllWorkers(() -> {
            for (int i = 0; i < STEPS; i++) {
                counts.merge("key" + i % 5000, 1, Integer::sum);
                sorted.computeIfAbsent(i % 300, Integer::toHexString);
                queue.add(i);
            }
        });
        show("maps", counts.size(), new HashSet<>(counts.values()), sorted.size(), sorted.lastEntry(), queue.size());
    }

    static void futures() {
        var six = CompletableFuture.supplyAsync(() -> 6);
        var product = six.thenCombineAsync(CompletableFuture.supplyAsync(() -> 7), (a, b) -> a * b);
        var text = product.thenCompose(n -> CompletableFuture.supplyAsync(() -> "answer " + n));
        var recovered = six.thenApplyAsync(n -> "" + n / (n - 6)).exceptionally(Throwable::toString);
        var late = new CompletableFuture<String>().completeOnTimeout("timed out", 5, TimeUnit.MILLISECONDS);
        CompletableFuture.allOf(text, recovered, late).join();
        show("futures", text.join(), recovered.join(), late.join());
    }

    @SuppressWarnings("serial")
    static final class Fibonacci extends RecursiveTask<Integer> {
        final int n;

        Fibonacci(int n) {
            this.n = n;
        }

        @Override
        protected Integer compute() {
            if (n < 2) {
                return n;
            }
            var forked = new Fibonacci(n - 1).fork();
            return new Fibonacci(n - 2).compute() + forked.join();
        }
    }

    static void forkJoin() {
        try (var pool = new ForkJoinPool(WORKERS)) {
            show("fork and join", pool.invoke(new Fibonacci(20)));
            for (RuntimeException failure : List.of(new IllegalStateException("wrapped"), new ArithmeticException("copied"))) {
                ForkJoinTask<?> task = pool.submit(() -> { throw failure; });
                while (!task.isDone()) {
                    Thread.yield();
                }
                show("rethrown", task.getException() + " " + (task.getException().getCause() == failure));
            }
        }
        show("parallel sum", LongStream.range(0, 200_000).parallel().map(n -> n * n).sum());
        show("parallel groups", IntStream.range(0, 20_000).parallel().boxed()
                .collect(Collectors.groupingBy(n -> Integer.toString(n).length(), TreeMap::new, Collectors.counting())));
        int[] numbers = new Random(1).ints(50_000).toArray();
        Arrays.parallelSort(numbers);
        show("parallel sort", Arrays.hashCode(numbers));
    }

    /** The process outlives main, then runs its hook and keeps its exit status. */
    static void exit() {
        Thread daemon = thread(() -> Thread.sleep(Long.MAX_VALUE));
        daemon.setDaemon(true);
        daemon.start();
        Runtime runtime = Runtime.getRuntime();
        Thread removed = thread(() -> show("removed hook", "ran"));
        runtime.addShutdownHook(removed);
        show("hook removed", runtime.removeShutdownHook(removed));
        runtime.addShutdownHook(thread(() -> {
            show("hook", daemon.isAlive());
            fails("late hook", () -> runtime.addShutdownHook(new Thread()));
        }));
        Thread main = Thread.currentThread();
        start(() -> {
            main.join();
            show("after main", main.getState());
            System.exit(3);
        });
    }
}
