package jkiln.management;

import java.util.Arrays;
import jkiln.vm.Internal;
import jkiln.vm.Traces;

/** What a thread was doing at one moment. */
@Internal
public final class ThreadReport {
    public final Thread thread;
    /** A platform thread's state, in the bits of JVM TI. */
    public final int status;
    /** What it is parked on, wants to lock or waits on, or null. */
    public final Object awaited;
    /** Which of those three it is. */
    public final int wait;
    public final Thread holder;
    /** Empty for a virtual thread that is not mounted. */
    public final StackTraceElement[] frames;
    public final Object[] monitors;
    /** The frame that has locked each of the monitors, or -1. */
    public final int[] depths;

    private ThreadReport(Thread thread, int[] numbers, Object[] locks) {
        this.thread = thread;
        status = numbers[0];
        wait = numbers[1];
        awaited = locks[0];
        holder = (Thread) locks[1];
        monitors = Arrays.copyOfRange(locks, 2, locks.length);
        depths = Arrays.copyOfRange(numbers, 2, locks.length);
        frames = new StackTraceElement[numbers.length - locks.length];
        for (int index = 0; index < frames.length; index++) {
            frames[index] = StackTraceElement_Format.inFull(Traces.element(numbers[locks.length + index]));
        }
    }

    /** A thread that is null has the status zero. */
    public static ThreadReport[] of(Thread[] threads, int mostFrames) {
        Object[] parts = Probes.inspect(Arrays.copyOf(threads, threads.length, Object[].class), mostFrames);
        ThreadReport[] reports = new ThreadReport[threads.length];
        for (int index = 0; index < reports.length; index++) {
            reports[index] = new ThreadReport(threads[index], (int[]) element(parts, 2 * index), elements(element(parts, 2 * index + 1)));
        }
        return reports;
    }

    /** The analysis has not seen the runtime fill the array, so it must not trust what it knows of it. */
    public static Object[] elements(Object array) {
        Object[] copy = new Object[((Object[]) array).length];
        for (int index = 0; index < copy.length; index++) {
            copy[index] = element(array, index);
        }
        return copy;
    }

    private static native Object element(Object array, int index);
}
