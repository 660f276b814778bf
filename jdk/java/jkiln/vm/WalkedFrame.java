package jkiln.vm;

import java.util.Arrays;

/** A frame for {@link StackWalker}. The executable keeps no bytecode indices and no method types. */
@Internal
public final class WalkedFrame implements StackWalker.StackFrame {
    private final int position;
    private final boolean retainsClass;

    private WalkedFrame(int position, boolean retainsClass) {
        this.position = position;
        this.retainsClass = retainsClass;
    }

    /** The current thread's frames, innermost first. */
    public static StackWalker.StackFrame[] all(boolean retainsClass, boolean showsReflection) {
        int[] positions = Traces.positions();
        StackWalker.StackFrame[] frames = new StackWalker.StackFrame[positions.length];
        int count = 0;
        for (int position : positions) {
            if (showsReflection || !Traces.isReflection(position)) {
                frames[count++] = new WalkedFrame(position, retainsClass);
            }
        }
        return Arrays.copyOf(frames, count);
    }

    @Override
    public String getClassName() {
        return Traces.declaringClass(position).getName();
    }

    @Override
    public String getMethodName() {
        return Traces.methodName(position);
    }

    @Override
    public Class<?> getDeclaringClass() {
        if (!retainsClass) {
            throw new UnsupportedOperationException("No access to RETAIN_CLASS_REFERENCE");
        }
        return Traces.declaringClass(position);
    }

    @Override
    public int getByteCodeIndex() {
        return -1;
    }

    @Override
    public String getFileName() {
        return Traces.fileName(position);
    }

    @Override
    public int getLineNumber() {
        return Traces.line(position);
    }

    @Override
    public boolean isNativeMethod() {
        return toStackTraceElement().isNativeMethod();
    }

    @Override
    public StackTraceElement toStackTraceElement() {
        return Traces.element(position);
    }

    @Override
    public String toString() {
        return toStackTraceElement().toString();
    }
}
