package jkiln.vm;

import jdk.internal.vm.annotation.DontInline;

/** Throws what failed checks, the runtime and native methods report, with HotSpot's messages. */
@Internal
public final class Faults {
    // The numbers of the runtime's `Exception`.
    private static final int OUT_OF_MEMORY = 1;
    private static final int NULL_POINTER = 2;
    private static final int INDEX_OUT_OF_BOUNDS = 3;
    private static final int ILLEGAL_ARGUMENT = 4;
    private static final int IO = 6;
    private static final int UNIX = 7;

    /** Thrown when there is not even room for an error of its own. */
    private static final OutOfMemoryError NO_ROOM = Throwable_Trace.freeze(new OutOfMemoryError("Java heap space"));

    private Faults() {}

    @DontInline
    static void nullPointer() {
        throw new NullPointerException();
    }

    @DontInline
    static void indexOutOfBounds(int index, int length) {
        throw new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
    }

    @DontInline
    static void divisionByZero() {
        throw new ArithmeticException("/ by zero");
    }

    @DontInline
    static void negativeArraySize(int length) {
        throw new NegativeArraySizeException(Integer.toString(length));
    }

    @DontInline
    static void classCast(Object object, Class<?> target) {
        Class<?> source = object.getClass();
        String from = source.getName();
        String to = target.getName();
        String places = source.getModule() == target.getModule()
                ? from + " and " + to + " are in " + place(source)
                : from + " is in " + place(source) + "; " + to + " is in " + place(target);
        throw new ClassCastException("class " + from + " cannot be cast to class " + to + " (" + places + ")");
    }

    private static String place(Class<?> type) {
        String module = type.getModule().getName();
        ClassLoader loader = type.getClassLoader();
        return (module == null ? "unnamed module" : "module ".concat(module)) + " of loader '"
                + (loader == null ? "bootstrap" : loader.getName()) + "'";
    }

    @DontInline
    static void arrayStore(Object object) {
        throw new ArrayStoreException(object.getClass().getName());
    }

    /** Says why {@code System.arraycopy} stopped after {@code copied} elements. */
    @DontInline
    static void arrayCopy(Object source, int from, Object target, int to, int length, int copied) {
        throw ArrayCopyFaults.explain(source, from, target, to, length);
    }

    @DontInline
    static void stackOverflow() {
        throw new StackOverflowError();
    }

    @DontInline
    static void outOfMemory() {
        takePending();
        throw newOutOfMemoryError();
    }

    @DontInline
    static void throwPending() throws Throwable {
        throw switch (takePending()) {
            case OUT_OF_MEMORY -> newOutOfMemoryError();
            case NULL_POINTER -> new NullPointerException(pendingMessage());
            case INDEX_OUT_OF_BOUNDS -> new IndexOutOfBoundsException(pendingMessage());
            case ILLEGAL_ARGUMENT -> new IllegalArgumentException(pendingMessage());
            case IO -> new java.io.IOException(pendingMessage());
            case UNIX -> UnixFailures.create(pendingErrno());
            default -> new InternalError(pendingMessage());
        };
    }

    private static OutOfMemoryError newOutOfMemoryError() {
        Thread_State thread = Threads.current();
        if (thread.isMakingOutOfMemoryError) {
            return NO_ROOM;
        }
        thread.isMakingOutOfMemoryError = true;
        try {
            return new OutOfMemoryError(pendingMessage());
        } finally {
            thread.isMakingOutOfMemoryError = false;
        }
    }

    /** Must be the first native method that is called after the one that failed. */
    private static native int takePending();

    private static native String pendingMessage();

    private static native int pendingErrno();
}
