package jkiln.vm;

import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.vm.annotation.DontInline;
import sun.invoke.util.Wrapper;

/** A frame for {@link StackWalker}. */
@Internal
public final class WalkedFrame implements StackWalker.StackFrame {
    private final int position;
    private final boolean retainsClass;
    private final boolean hasMethod;

    WalkedFrame(int position, boolean retainsClass, boolean hasMethod) {
        this.position = position;
        this.retainsClass = retainsClass;
        this.hasMethod = hasMethod;
    }

    @Override
    public String getClassName() {
        return Traces.declaringClass(position).getName();
    }

    @Override
    public Class<?> getDeclaringClass() {
        requireClass();
        return Traces.declaringClass(position);
    }

    @Override
    public String getMethodName() {
        return Traces.methodName(method());
    }

    @Override
    public String getDescriptor() {
        int known = details();
        requireClass();
        return descriptor(known);
    }

    @Override
    public MethodType getMethodType() {
        String descriptor = getDescriptor();
        List<Class<?>> types = new ArrayList<>();
        for (int start = 1, end; start < descriptor.length(); start = end) {
            start += descriptor.charAt(start) == ')' ? 1 : 0;
            end = start;
            while (descriptor.charAt(end) == '[') {
                end++;
            }
            end = 1 + (descriptor.charAt(end) == 'L' ? descriptor.indexOf(';', end) : end);
            types.add(type(descriptor.substring(start, end)));
        }
        Class<?> result = types.removeLast();
        return MethodType.methodType(result, types);
    }

    /** Where this is reachable, the builder includes the classes in the descriptors of all methods with code. */
    @DontInline
    private static Class<?> type(String descriptor) {
        if (descriptor.length() == 1) {
            return Wrapper.forBasicType(descriptor.charAt(0)).primitiveType();
        }
        String path = descriptor.charAt(0) == 'L' ? descriptor.substring(1, descriptor.length() - 1) : descriptor;
        Class<?> type = Hubs.find(path.replace('/', '.'));
        if (type == null) {
            throw new TypeNotPresentException(path.replace('/', '.'), null);
        }
        return type;
    }

    @Override
    public int getByteCodeIndex() {
        return isNativeMethod() ? -1 : bytecodeIndex(details());
    }

    @Override
    public String getFileName() {
        return Traces.fileName(method());
    }

    @Override
    public int getLineNumber() {
        return Traces.line(method());
    }

    @Override
    public boolean isNativeMethod() {
        return getLineNumber() == -2;
    }

    @Override
    public StackTraceElement toStackTraceElement() {
        return Traces.element(method());
    }

    @Override
    public String toString() {
        return hasMethod ? toStackTraceElement().toString() : getClassName() + " ";
    }

    private void requireClass() {
        if (!retainsClass) {
            throw new UnsupportedOperationException("No access to RETAIN_CLASS_REFERENCE");
        }
    }

    private int method() {
        if (!hasMethod) {
            throw new UnsupportedOperationException();
        }
        return position;
    }

    /** Only where this is reachable does the builder keep descriptors and bytecode indices. */
    @DontInline
    private int details() {
        return method();
    }

    private static native String descriptor(int position);

    private static native int bytecodeIndex(int position);
}
