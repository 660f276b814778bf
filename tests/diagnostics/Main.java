// Goes wrong in the way that its argument names.
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

public class Main {
    static final List<Leak> LEAKS = new ArrayList<>();
    static volatile boolean isSpinning;

    static class Base { final int serial; Base(int serial) { this.serial = serial; } }

    static class Leak extends Base {
        final String label;
        final long[] ballast = new long[1000];
        Leak(int serial) { super(serial); label = "leak " + serial; ballast[1] = -serial; }
    }

    static Thread start(String name, Callable<?> task) {
        return Thread.ofPlatform().daemon().name(name).start(new FutureTask<>(task));
    }

    static void await(Thread thread, Thread.State state) { while (thread.getState() != state) Thread.yield(); }

    static synchronized Object waitOn(Object signal) throws InterruptedException {
        synchronized (signal) {
            signal.wait();
        }
        return null;
    }

    static void hang() throws Exception {
        Object monitor = new StringBuilder();
        ReentrantLock lock = new ReentrantLock();
        Semaphore go = new Semaphore(0);
        Thread first = start("first", () -> { synchronized (monitor) { go.acquire(); lock.lock(); } return null; });
        await(first, Thread.State.WAITING);
        await(start("second \u4e8c", () -> { lock.lock(); synchronized (monitor) { return null; } }), Thread.State.BLOCKED);
        go.release();
        while (!lock.hasQueuedThreads()) Thread.yield();
        await(first, Thread.State.WAITING);
        await(start("bystander", () -> { synchronized (monitor) { return null; } }), Thread.State.BLOCKED);
        await(start("waiter", () -> waitOn(new int[0])), Thread.State.WAITING);
        await(start("sleeper", () -> { Thread.sleep(1_000_000); return null; }), Thread.State.TIMED_WAITING);
        Thread.startVirtualThread(() -> { for (isSpinning = true; isSpinning; ) Thread.onSpinWait(); });
        while (!isSpinning) Thread.yield();
        System.out.println("ready");
        System.in.read();
    }

    static void spin() {
        System.out.println("ready");
        for (isSpinning = true; isSpinning; ) { }
    }

    static void leak() {
        try {
            while (true) LEAKS.add(new Leak(LEAKS.size()));
        } catch (OutOfMemoryError full) {
            Leak last = LEAKS.getLast();
            LEAKS.clear();
            System.out.println("caught after " + (last.serial + 1) + " with " + last.label + " " + last.ballast[1]);
        }
    }

    @SuppressWarnings("removal")
    static void crash(int depth) throws Exception {
        if (depth > 0) crash(depth - 1);
        var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        ((sun.misc.Unsafe) field.get(null)).setMemory(0x8000, 4096, (byte) 1);
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "hang" -> hang();
            case "spin" -> spin();
            case "leak" -> leak();
            default -> crash(2);
        }
    }
}
