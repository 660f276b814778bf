package jkiln.vm;

import jdk.internal.misc.Unsafe;

/**
 * The steps of JVMS 5.5 for a class that is initialized at run time. The builder generates a method for each such
 * class that calls these around its supertypes' initializers and its own.
 */
@Internal
public final class ClassInitialization {
    private static final Object LOCK = new Object();
    private static int waiting;

    private ClassInitialization() {}

    /** Waits for any other thread, and says whether this one must now run the initializer. */
    static boolean begin(Class_Initialization type) {
        Thread current = Thread.currentThread();
        if (type.initializingThread == current) {
            return false;
        }
        synchronized (LOCK) {
            if (type.initializingThread != null) {
                await(type);
            }
            if (!type.initialized && type.initializationFailure == null) {
                type.initializingThread = current;
                return true;
            }
        }
        if (!type.initialized) {
            Error error = new NoClassDefFoundError("Could not initialize class ".concat(type.getName()));
            throw (Error) error.initCause(type.initializationFailure);
        }
        return false;
    }

    @Unchecked
    static void finish(Class_Initialization type) {
        synchronized (LOCK) {
            // Generated code reads the flag without the lock.
            Unsafe.getUnsafe().storeFence();
            type.initialized = type.initializationFailure == null;
            type.initializingThread = null;
            if (waiting > 0) {
                LOCK.notifyAll();
            }
        }
    }

    /** Returns what the use of the class throws. */
    @Unchecked
    static Throwable fail(Class_Initialization type, Throwable failure) {
        // This stands if there is no memory or stack left to describe it.
        type.initializationFailure = failure;
        try {
            type.initializationFailure = describe(failure);
        } finally {
            finish(type);
        }
        return failure instanceof Error ? failure : new ExceptionInInitializerError(failure);
    }

    private static Throwable describe(Throwable failure) {
        String message = ((Throwable_Message) (Object) failure).detailMessage;
        return new ExceptionInInitializerError("Exception " + failure.getClass().getName()
                + (message == null ? "" : ": ".concat(message)) + " [in thread \"" + Thread.currentThread().getName()
                + "\"]");
    }

    private static void await(Class_Initialization type) {
        boolean interrupted = false;
        waiting++;
        while (type.initializingThread != null) {
            try {
                LOCK.wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        waiting--;
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
