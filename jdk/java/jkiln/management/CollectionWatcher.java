package jkiln.management;

import com.sun.management.internal.GarbageCollectorExtImpl_Natives;
import java.util.Arrays;
import jdk.internal.misc.InnocuousThread;
import jkiln.vm.Internal;
import jkiln.vm.RunTimeState;
import sun.management.MemoryManagerImpl_Natives;

/** Tells listeners of collections and of passed thresholds. Its thread starts with the first of either. */
@Internal
public final class CollectionWatcher implements Runnable {
    private static final String[] CAUSES = {"Allocation Failure", "System.gc()", "Heap Inspection Initiated GC"};

    @RunTimeState private static boolean isStarted;

    private CollectionWatcher() {}

    public static synchronized void start() {
        if (!isStarted) {
            Probes.recordCollections();
            Thread thread = InnocuousThread.newSystemThread("Notification Thread", new CollectionWatcher());
            thread.setDaemon(true);
            thread.start();
            isStarted = true;
        }
    }

    @Override
    public void run() {
        while (true) {
            try {
                long[] records = Probes.awaitCollections();
                for (int start = 0; start < records.length; start += Probes.RECORD) {
                    report(Arrays.copyOfRange(records, start, start + Probes.RECORD));
                }
            } catch (OutOfMemoryError | RuntimeException | AssertionError failure) {
                // The heap was full, or a listener has failed. Later collections are reported all the same.
            }
        }
    }

    private static void report(long[] record) {
        int depth = (int) record[Probes.DEPTH];
        MemoryManagerImpl_Natives manager = Pools.MANAGERS[depth];
        for (int space = 0; space < Probes.SPACES; space++) {
            Pools.ALL[space].checkThresholds(Pools.usage(space, record, Probes.AFTER), space < manager.endPool);
        }
        String action = depth == Probes.YOUNG ? "end of minor GC" : "end of major GC";
        ((GarbageCollectorExtImpl_Natives) (Object) manager).announce(record, action, CAUSES[(int) record[Probes.CAUSE]]);
    }
}
