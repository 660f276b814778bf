// The platform's beans, asked for directly. It prints what must be the same on any JVM with a serial collector.
import com.sun.management.*;
import java.lang.management.*;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import javax.management.*;
import javax.management.openmbean.CompositeData;

public class Main {
    static volatile Object kept;

    static Thread start(String name, Callable<?> task) { return Thread.ofPlatform().daemon().name(name).start(new FutureTask<>(task)); }

    static void await(Thread thread, Thread.State state) { while (thread.getState() != state) Thread.yield(); }

    static void process() {
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        System.out.println(runtime.getInputArguments().stream().filter(it -> it.contains("Max") || it.startsWith("-Dq")).toList());
        System.out.println("pid " + (runtime.getPid() == ProcessHandle.current().pid()) + ", " + runtime.getSpecVersion() + " " + runtime.getObjectName()
                + ", clock " + (Math.abs(runtime.getStartTime() + runtime.getUptime() - System.currentTimeMillis()) < 2000));
        var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        System.out.println(system.getName() + " " + system.getArch() + " " + system.getAvailableProcessors() + " " + system.getTotalMemorySize() + " "
                + system.getTotalSwapSpaceSize() + " " + system.getMaxFileDescriptorCount());
        System.out.println("plausible " + (system.getFreeMemorySize() < system.getTotalMemorySize()) + (system.getProcessCpuTime() > 0) + (system.getCpuLoad() <= 1)
                + (system.getProcessCpuLoad() <= 1) + (system.getSystemLoadAverage() >= 0) + (system.getCommittedVirtualMemorySize() > 0) + (system.getOpenFileDescriptorCount() >= 3));
        System.out.println("classes " + (ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > 300));
    }

    static void memory() throws Exception {
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans().stream().sorted(Comparator.comparing(it -> it.getName())).toList())
            if (pool.getType() == MemoryType.HEAP && pool.getUsage().getUsed() <= pool.getPeakUsage().getUsed())
                System.out.println(new TreeSet<>(List.of(pool.getMemoryManagerNames())) + " " + pool.getObjectName() + " " + pool.isUsageThresholdSupported());
        BlockingQueue<Notification> collections = new LinkedBlockingQueue<>(), thresholds = new LinkedBlockingQueue<>();
        var full = (com.sun.management.GarbageCollectorMXBean) ManagementFactory.getGarbageCollectorMXBeans().get(1);
        ((NotificationEmitter) full).addNotificationListener((it, unused) -> collections.add(it), null, null);
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        ((NotificationEmitter) memory).addNotificationListener((it, unused) -> thresholds.add(it), null, null);
        MemoryPoolMXBean old = ManagementFactory.getMemoryPoolMXBeans().stream().filter(it -> it.getName().startsWith("Tenured")).findFirst().get();
        old.setCollectionUsageThreshold(8 << 20);
        kept = new byte[10 << 20];
        long before = full.getCollectionCount();
        memory.gc();
        System.out.println(full.getName() + " " + (full.getCollectionCount() - before) + " " + (full.getLastGcInfo().getId() == before + 1) + ", heap "
                + (memory.getHeapMemoryUsage().getUsed() > ((byte[]) kept).length) + ", other " + (memory.getNonHeapMemoryUsage().getUsed() > 0));
        GarbageCollectionNotificationInfo collection;
        do collection = GarbageCollectionNotificationInfo.from((CompositeData) collections.take().getUserData()); while (collection.getGcInfo().getId() <= before);
        System.out.println(collection.getGcAction() + ", " + collection.getGcCause() + ", " + (collection.getGcInfo().getMemoryUsageAfterGc().get(old.getName()).getUsed() >= 10 << 20));
        Notification passed = thresholds.take();
        System.out.println(passed.getType() + " " + MemoryNotificationInfo.from((CompositeData) passed.getUserData()).getPoolName() + " " + old.isCollectionUsageThresholdExceeded());

        BufferPoolMXBean direct = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream().filter(it -> it.getName().equals("direct")).findFirst().get();
        long capacity = direct.getTotalCapacity();
        ByteBuffer buffer = ByteBuffer.allocateDirect(600_000);
        System.out.println("direct " + (direct.getTotalCapacity() - capacity >= 500_000));
        try { ByteBuffer.allocateDirect(600_000); } catch (OutOfMemoryError e) { System.out.println(e.getMessage().replaceAll("allocated: \\d+", "")); }
        java.lang.ref.Reference.reachabilityFence(buffer);
    }

    static void threads() throws Exception {
        var bean = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        System.out.println("same " + (bean == ManagementFactory.getPlatformMXBean(java.lang.management.ThreadMXBean.class)) + ", deadlocks " + bean.findDeadlockedThreads());
        bean.setThreadContentionMonitoringEnabled(true);
        Object monitor = new StringBuilder(), signal = new int[0];
        ReentrantLock lock = new ReentrantLock();
        Semaphore go = new Semaphore(0);
        Thread first = start("first", () -> { synchronized (monitor) { go.acquire(); lock.lock(); } return null; });
        await(first, Thread.State.WAITING);
        Thread second = start("second", () -> { lock.lock(); synchronized (monitor) { return null; } });
        await(second, Thread.State.BLOCKED);
        go.release();
        while (!lock.hasQueuedThreads()) Thread.yield();
        await(first, Thread.State.WAITING);
        Thread waiter = start("waiter", () -> { synchronized (Main.class) { synchronized (signal) { signal.wait(); } } return null; });
        await(waiter, Thread.State.WAITING);
        Thread.sleep(20);
        System.out.println("deadlocked " + Arrays.stream(bean.getThreadInfo(bean.findDeadlockedThreads())).map(ThreadInfo::getThreadName).sorted().toList() + ", by monitors " + bean.findMonitorDeadlockedThreads());
        for (ThreadInfo info : bean.getThreadInfo(new long[] {first.threadId(), second.threadId(), waiter.threadId(), 1 << 30}, true, true)) {
            if (info == null) { System.out.println("absent"); continue; }
            System.out.println(info.getThreadName() + " " + info.getThreadState() + " on " + info.getLockInfo().getClassName() + " of " + info.getLockOwnerName() + ", blocked "
                    + info.getBlockedCount() + " " + (info.getBlockedTime() >= 20) + ", waited " + (info.getWaitedCount() > 0) + " " + (info.getWaitedTime() >= 20));
            for (MonitorInfo held : info.getLockedMonitors()) System.out.println("  holds " + held.getClassName() + " in " + held.getLockedStackFrame().getClassName() + ":" + held.getLockedStackFrame().getLineNumber());
            for (LockInfo held : info.getLockedSynchronizers()) System.out.println("  owns " + held.getClassName());
        }
        long allocated = bean.getCurrentThreadAllocatedBytes();
        kept = new byte[3_000_000];
        System.out.println("allocated " + (bean.getCurrentThreadAllocatedBytes() - allocated) / 1_000_000 + " " + (bean.getTotalThreadAllocatedBytes() > allocated) + (bean.getThreadAllocatedBytes(first.threadId()) >= 0));
        System.out.println("time " + (bean.getCurrentThreadCpuTime() > 0) + (bean.getThreadCpuTime(first.threadId()) > 0) + (bean.getThreadUserTime(first.threadId()) >= 0) + " " + bean.getThreadCpuTime(1 << 30));
        System.out.println("counts " + (bean.getThreadCount() - bean.getDaemonThreadCount()) + " " + (bean.getPeakThreadCount() >= 4) + (bean.getTotalStartedThreadCount() >= 4) + " "
                + bean.getThreadInfo(first.threadId(), 2).getStackTrace().length + " " + (bean.dumpAllThreads(false, false).length == bean.getAllThreadIds().length));
    }

    static void diagnostics() throws Exception {
        HotSpotDiagnosticMXBean bean = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        for (String name : List.of("UseCompressedOops", "MaxDirectMemorySize", "MaxHeapSize", "HeapDumpOnOutOfMemoryError")) System.out.println(name + " " + bean.getVMOption(name).getValue());
        Path folder = Files.createTempDirectory("management"), heap = folder.resolve("heap.hprof"), threads = folder.resolve("threads.txt");
        bean.dumpHeap(heap.toString(), true);
        try (var in = Files.newInputStream(heap)) { System.out.println(new String(in.readNBytes(18))); }
        try { bean.dumpHeap(heap.toString(), true); } catch (java.io.IOException e) { System.out.println(e); }
        await(Thread.ofVirtual().name("unmounted").start(() -> LockSupport.park("blocker")), Thread.State.WAITING);
        bean.dumpThreads(threads.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
        String dump = Files.readString(threads);
        for (String part : List.of("\"unmounted\" virtual WAITING", "\"second\" BLOCKED", "- parking to wait for <java.lang.String@", "- locked <java.lang.StringBuilder@", "- waiting on <[I@"))
            System.out.println(part + " " + dump.contains(part));
        for (Path path : List.of(heap, threads, folder)) Files.delete(path);
    }

    public static void main(String[] args) throws Exception {
        process();
        memory();
        threads();
        diagnostics();
    }
}
