package jkiln.vm;

import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.ForceInline;

/** An object's status word, as the ABI lays it out. */
@Internal
@Unchecked
final class Status {
    static final int LOCKED = 1;
    /** A thread may be queued for the lock. */
    static final int CONTENDED = 2;
    static final int HASH_SHIFT = 5;

    private static final long OFFSET = 4;
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private Status() {}

    @ForceInline
    static int of(Object object) {
        return UNSAFE.getIntVolatile(object, OFFSET);
    }

    /** Only while no other thread exists. */
    @ForceInline
    static void set(Object object, int status) {
        UNSAFE.putInt(object, OFFSET, status);
    }

    @ForceInline
    static boolean swap(Object object, int expected, int status) {
        return UNSAFE.compareAndSetInt(object, OFFSET, expected, status);
    }

    static void change(Object object, int cleared, int set) {
        int status;
        do {
            status = of(object);
        } while (!swap(object, status, status & ~cleared | set));
    }
}
