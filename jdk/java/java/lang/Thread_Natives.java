package java.lang;

import jkiln.vm.Build;
import jkiln.vm.Continuations;
import jkiln.vm.Events;
import jkiln.vm.Monitors;
import jkiln.vm.Parking;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Threads;
import jkiln.vm.Traces;

/** Thread's native methods, in Java. */
@Patch
final class Thread_Natives {
    @Replace
    private void start0() {
        Build.requireRunTime();
        Threads.start((Thread) (Object) this);
    }

    @Replace
    void setCurrentThread(Thread thread) {
        Monitors.prepareLazily((Thread_State) (Object) thread);
        Continuations.setCurrentThread(thread);
    }

    @Replace
    private static void yield0() {
        Events.yieldProcessor();
    }

    @Replace
    private static void sleepNanos0(long nanos) throws InterruptedException {
        Parking.sleep(nanos);
    }

    /** An interrupt also leaves a permit, as in HotSpot. */
    @Replace
    private void interrupt0() {
        Parking.unpark(this);
    }

    @Replace
    private static void clearInterruptEvent() {}

    /** HotSpot ignores priorities on Linux too. */
    @Replace
    private void setPriority0(int priority) {}

    /** The main thread's name is the process's, which stays. */
    @Replace
    private void setNativeName(String name) {
        if ((Object) this != Build.mainThread()) {
            Threads.nameCurrent(name);
        }
    }

    @Replace
    public static boolean holdsLock(Object object) {
        if (object == null) {
            throw new NullPointerException();
        }
        return Monitors.holdsLock(object);
    }

    @Replace
    static Object[] scopedValueCache() {
        return ((Thread_State) (Object) Thread.currentThread()).scopedValues;
    }

    @Replace
    static void setScopedValueCache(Object[] cache) {
        ((Thread_State) (Object) Thread.currentThread()).scopedValues = cache;
    }

    /** Only HotSpot ever drops a thread's bindings, and has to find them again. */
    @Replace
    static Object findScopedValueBindings() {
        return null;
    }

    @Replace
    static void ensureMaterializedForStackWalk(Object bindings) {}

    @Replace
    private static Thread[] getThreads() {
        return Threads.all();
    }

    @Replace
    StackTraceElement[] asyncGetStackTrace() {
        return Traces.ofRunning((Thread) (Object) this);
    }

    @Replace
    private static StackTraceElement[][] dumpThreads(Thread[] threads) {
        StackTraceElement[][] traces = new StackTraceElement[threads.length][];
        for (int index = 0; index < threads.length; index++) {
            StackTraceElement[] trace = Traces.ofRunning(threads[index]);
            traces[index] = trace != null ? trace : new StackTraceElement[0];
            for (StackTraceElement element : traces[index]) {
                StackTraceElement_Format.inFull(element);
            }
        }
        return traces;
    }
}
