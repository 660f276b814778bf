package jkiln.vm;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Spliterator;
import java.util.function.Consumer;

/** The frames of the thread that makes it, innermost first. Most walks end early, so it looks them up in batches. */
@Internal
public final class FrameWalk implements Spliterator<StackWalker.StackFrame> {
    private static final int FIRST_BATCH = 8;

    private final Thread thread = Thread.currentThread();
    private final int[] trace = Traces.capture(Integer.MAX_VALUE);
    private final boolean retainsClass;
    private final boolean hasMethods;
    private final boolean showsReflection;
    private int[] positions = new int[0];
    private int next;
    private boolean isClosed;

    public FrameWalk(boolean retainsClass, boolean hasMethods, boolean showsReflection) {
        this.retainsClass = retainsClass;
        this.hasMethods = hasMethods;
        this.showsReflection = showsReflection;
    }

    public void close() {
        isClosed = true;
    }

    /** Null after the last. */
    public WalkedFrame next() {
        while (true) {
            if (next == positions.length) {
                positions = Traces.resolve(trace, null, Math.max(4 * next, FIRST_BATCH));
                if (next == positions.length) {
                    return null;
                }
            }
            int position = positions[next++];
            if (showsReflection || !isReflection(position)) {
                return new WalkedFrame(position, retainsClass, hasMethods);
            }
        }
    }

    private static boolean isReflection(int position) {
        Class<?> type = Traces.declaringClass(position);
        return type == Method.class || type == Constructor.class || Traces.isReflection(position);
    }

    @Override
    public boolean tryAdvance(Consumer<? super StackWalker.StackFrame> action) {
        if (Thread.currentThread() != thread) {
            throw new IllegalStateException("Invalid thread walking this stack stream: "
                    + Thread.currentThread().getName() + " " + thread.getName());
        }
        if (isClosed) {
            throw new IllegalStateException("This stack stream is not valid for walking.");
        }
        WalkedFrame frame = next();
        if (frame != null) {
            action.accept(frame);
        }
        return frame != null;
    }

    @Override
    public void forEachRemaining(Consumer<? super StackWalker.StackFrame> action) {
        while (tryAdvance(action)) {}
    }

    @Override
    public Spliterator<StackWalker.StackFrame> trySplit() {
        return null;
    }

    @Override
    public long estimateSize() {
        return Long.MAX_VALUE;
    }

    @Override
    public int characteristics() {
        return ORDERED | IMMUTABLE;
    }
}
