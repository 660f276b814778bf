// Far more virtual threads than carriers block in every way, so this ends only if each way unmounts.
import java.io.IOException;
import java.net.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

public class Main {
    static final int COUNT = 24;
    static final ScopedValue<String> USER = ScopedValue.newInstance();
    static final ThreadLocal<Integer> LOCAL = new ThreadLocal<>();

    interface Task { void run(int index) throws Exception; }

    static List<Thread> start(int count, Task task) {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int index = i;
            threads.add(Thread.startVirtualThread(() -> {
                try { task.run(index); } catch (Exception e) { System.out.println("failed: " + e); }
            }));
        }
        return threads;
    }

    static void join(List<Thread> threads) throws InterruptedException { for (Thread t : threads) t.join(); }

    static void await(List<Thread> threads, Thread.State state) throws InterruptedException {
        for (Thread t : threads) while (t.getState() != state) Thread.sleep(1);
    }

    static String own(StackTraceElement[] frames) {
        StringJoiner out = new StringJoiner(" < ");
        for (StackTraceElement f : frames) if (f.getClassName().equals("Main")) out.add(f.getMethodName().replaceAll("\\$.*", "") + ":" + f.getLineNumber());
        return out + " from " + frames[frames.length - 1].getClassName();
    }

    static void monitors() throws Exception {
        Object lock = new Object();
        int[] counter = {0};
        List<Thread> threads;
        synchronized (lock) {
            threads = start(COUNT, i -> {
                for (int round = 0; round < 5; round++) synchronized (lock) { int seen = counter[0];
                    synchronized (lock) { Thread.yield(); }
                    counter[0] = Thread.holdsLock(lock) ? seen + 1 : -1000;
                }
            });
            await(threads, Thread.State.BLOCKED);
            System.out.println("blocked " + own(threads.get(0).getStackTrace()));
        }
        join(threads);
        System.out.println("counter " + counter[0]);

        int[] turn = {0};
        StringBuilder order = new StringBuilder();
        join(start(COUNT, i -> {
            synchronized (turn) {
                while (turn[0] != COUNT - 1 - i) turn.wait(i % 2 * 3);
                order.append(i).append(' ');
                turn[0]++;
                turn.notifyAll();
            }
        }));
        System.out.println("order " + order);
    }

    /** Enough objects that many share a bucket of the table of queues, woken in a seeded order. */
    static void ownMonitors() throws Exception {
        boolean[][] flags = new boolean[400][1];
        AtomicInteger notified = new AtomicInteger(), interrupted = new AtomicInteger();
        List<Thread> threads = start(2 * flags.length, i -> {
            boolean[] flag = flags[i / 2];
            synchronized (flag) {
                try {
                    while (!flag[0]) flag.wait();
                    notified.incrementAndGet();
                } catch (InterruptedException e) {
                    if (Thread.holdsLock(flag) && !Thread.currentThread().isInterrupted()) interrupted.incrementAndGet();
                }
            }
        });
        await(threads, Thread.State.WAITING);
        Random random = new Random(6);
        List<Integer> order = new ArrayList<>();
        for (int i = 0; i < flags.length; i++) order.add(i);
        Collections.shuffle(order, random);
        for (int i : order) {
            if (random.nextBoolean()) {
                Thread victim = threads.get(2 * i + random.nextInt(2));
                victim.interrupt();
                victim.join();
            }
            synchronized (flags[i]) { flags[i][0] = true; flags[i].notify(); flags[i].notify(); }
        }
        join(threads);
        System.out.println("notified " + notified + ", interrupted " + interrupted);
    }

    /** Has arguments on the stack, and references and floating-point values that live across suspensions. */
    static double descend(Random random, int depth, long a, long b, long c, long d, String text, int[] cell, double x) {
        String mine = text.length() > 6 ? "n" + depth : text + depth % 10;
        if (random.nextInt(8) == 0) Thread.yield();
        if (depth == 0) {
            Thread.yield();
            cell[1] = new Throwable().getStackTrace().length;
            if (random.nextBoolean()) throw new IllegalStateException(mine);
            return x;
        }
        double result;
        if (random.nextInt(60) == 0) {
            try {
                result = descend(random, depth - 1, b, c, d, a + 1, mine, cell, x * 1.01);
            } catch (IllegalStateException e) {
                result = e.getMessage().hashCode() + descend(random, depth / 2, d, c, b, a, mine, cell, x);
            }
        } else {
            result = descend(random, depth - 1, b, c, d, a ^ depth, mine, cell, x + 0.5);
        }
        if (random.nextInt(16) == 0) Thread.yield();
        cell[0] = cell[0] * 31 + mine.hashCode() + text.hashCode();
        return result + x + a - b + c - d;
    }

    static void deepStacks() throws Exception {
        String[] results = new String[12];
        join(start(results.length, i -> {
            int[] cell = new int[2];
            try {
                results[i] = descend(new Random(i), 3 + 25 * i, 1, 2, 3, 4, "", cell, 1) + " " + Arrays.toString(cell);
            } catch (IllegalStateException e) {
                results[i] = e.getMessage() + " " + Arrays.toString(cell);
            }
        }));
        for (String result : results) System.out.println("deep " + result);
    }

    static int overflow(int depth) {
        if (depth == 512 || depth == 2048) Thread.yield(); // An overflow inside a yield has no defined outcome.
        return overflow(depth + 1) + 1;
    }

    static void parkAt(int depth) {
        if (depth > 0) parkAt(depth - 1); else while (!Thread.interrupted()) LockSupport.park();
    }

    static volatile int phase;

    static void spinAt(int depth) {
        if (depth > 0) { spinAt(depth - 1); return; }
        Thread.yield();
        phase = 1; while (phase == 1) { }
    }

    static void traces() throws Exception {
        List<Thread> parked = start(1, i -> parkAt(2));
        await(parked, Thread.State.WAITING);
        System.out.println("unmounted " + parked.get(0).getStackTrace()[0].getMethodName() + " " + own(parked.get(0).getStackTrace()));
        System.out.println("listed " + Thread.getAllStackTraces().containsKey(parked.get(0)) + ", " + parked.get(0).toString().replaceAll("\\d+", "N"));
        parked.get(0).interrupt();
        join(parked);
        System.out.println("ended " + parked.get(0).getStackTrace().length + " " + parked.get(0).getState());

        List<Thread> spinning = start(1, i -> spinAt(210));
        while (phase == 0) Thread.sleep(1);
        System.out.println("mounted " + Arrays.stream(spinning.get(0).getStackTrace()).filter(f -> f.getMethodName().equals("spinAt")).count());
        boolean leaks = Thread.getAllStackTraces().values().stream().flatMap(Arrays::stream).anyMatch(f -> f.getMethodName().equals("spinAt"));
        System.out.println("in a carrier's trace " + leaks);
        phase = 2;
        join(spinning);
        join(start(1, i -> {
            Thread.sleep(1);
            System.out.println("own " + own(new Throwable().getStackTrace()));
            try { overflow(1); } catch (StackOverflowError e) { Thread.yield(); System.out.println("overflowed"); }
        }));
    }

    static void values() throws Exception {
        AtomicInteger right = new AtomicInteger();
        CyclicBarrier barrier = new CyclicBarrier(COUNT);
        join(start(COUNT, i -> ScopedValue.where(USER, "user" + i).call(() -> {
            LOCAL.set(i);
            Thread self = Thread.currentThread();
            String before = USER.get();
            barrier.await();
            String inner = ScopedValue.where(USER, "inner").call(() -> { Thread.sleep(2); return USER.get(); });
            if (before == USER.get() && before.equals("user" + i) && inner.equals("inner") && LOCAL.get() == i && self == Thread.currentThread()) right.incrementAndGet();
            return null;
        })));
        System.out.println("values " + right + ", bound outside " + USER.isBound());
    }

    static void sockets() throws Exception {
        try (ServerSocket server = new ServerSocket(0, COUNT, InetAddress.getLoopbackAddress());
                ExecutorService pool = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Future<Integer>> replies = new ArrayList<>();
            for (int i = 0; i < COUNT; i++) replies.add(pool.submit(() -> {
                try (Socket socket = new Socket(server.getInetAddress(), server.getLocalPort())) { return socket.getInputStream().read(); }
            }));
            List<Socket> accepted = new ArrayList<>();
            for (int i = 0; i < COUNT; i++) accepted.add(pool.submit(server::accept).get());
            for (Socket socket : accepted) try (socket) { socket.getOutputStream().write(7); }
            int sum = 0;
            for (Future<Integer> reply : replies) sum += reply.get();
            System.out.println("replies " + sum);
            List<Thread> acceptor = start(1, i -> {
                try { server.accept(); } catch (IOException e) { System.out.println(e); }
            });
            await(acceptor, Thread.State.WAITING);
            acceptor.get(0).interrupt();
            join(acceptor);
        }
    }

    public static void main(String[] args) throws Exception {
        monitors();
        ownMonitors();
        deepStacks();
        traces();
        values();
        sockets();
        List<Thread> sleepers = start(COUNT, i -> {
            try { Thread.sleep(1_000_000); } catch (InterruptedException e) { if (i == 0) System.out.println("woken " + e); }
        });
        await(sleepers, Thread.State.TIMED_WAITING);
        sleepers.forEach(Thread::interrupt);
        join(sleepers);
        Thread.ofVirtual().name("named").uncaughtExceptionHandler((t, e) -> System.out.println(t.getName() + " " + t.isVirtual() + " " + e))
                .start(() -> { Thread.yield(); throw new ArithmeticException("uncaught"); }).join();
    }
}
