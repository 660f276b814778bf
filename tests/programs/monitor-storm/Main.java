// Virtual and platform threads lock, wait, notify and yield at seeded random, while another interrupts and inspects them.
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
public class Main {
    static final Object[] LOCKS = new Object[5]; static final long[] COUNTS = new long[5];
    static volatile Object sink;

    public static void main(String[] a) throws Exception {
        for (int i = 0; i < 5; i++) LOCKS[i] = new Object();
        List<Thread> all = new ArrayList<>();
        for (int t = 0; t < 60; t++) { int id = t;
            all.add((t % 10 == 0 ? Thread.ofPlatform() : Thread.ofVirtual()).start(() -> {
                Random r = new Random(id);
                for (int n = 0; n < 500; n++) { int k = r.nextInt(5), op = r.nextInt(12);
                    synchronized (LOCKS[k]) {
                        COUNTS[k]++;
                        try { switch (op) { case 0 -> LOCKS[k].wait(1); case 1, 2 -> LOCKS[k].notify(); case 3 -> LOCKS[k].notifyAll(); case 4 -> Thread.yield(); case 5 -> { LOCKS[k].notify(); LOCKS[k].wait(); }
                            case 6 -> { if (k < 4) synchronized (LOCKS[4]) { COUNTS[4]++; } } default -> { byte[] b = new byte[2000]; b[0] = 1; sink = b; } } } catch (InterruptedException e) { }
                    }
                }
            }));
        }
        Random r = new Random(1);
        for (Thread t : all) while (!t.join(java.time.Duration.ofMillis(1))) { Thread v = all.get(r.nextInt(60)); v.getStackTrace(); v.toString(); v.interrupt(); if (r.nextInt(4) == 0) t.interrupt(); }
        System.out.println(Arrays.toString(COUNTS));
    }
}
