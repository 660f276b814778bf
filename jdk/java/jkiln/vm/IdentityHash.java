package jkiln.vm;

import jdk.internal.vm.annotation.DontInline;

/** Identity hashes, which live in the status word and are drawn when they are first asked for. */
@Internal
@Unchecked
public final class IdentityHash {
    private IdentityHash() {}

    /** The object is not null. The builder's evaluator answers this itself. */
    public static int of(Object object) {
        int hash = Status.of(object) >>> Status.HASH_SHIFT;
        return hash != 0 ? hash : assign(object);
    }

    @DontInline
    private static int assign(Object object) {
        Thread_State thread = Threads.current();
        while (true) {
            int status = Status.of(object);
            if (status >>> Status.HASH_SHIFT != 0) {
                return status >>> Status.HASH_SHIFT;
            }
            // A linear congruential generator with Knuth's multiplier; each thread has its own increment.
            long state = thread.hashState * 6364136223846793005L + (thread.tid << 1 | 1);
            thread.hashState = state;
            int hashed = status | (int) (state >>> 32 + Status.HASH_SHIFT) << Status.HASH_SHIFT;
            if (Threads.areMany) {
                Status.swap(object, status, hashed);
            } else {
                Status.set(object, hashed);
            }
        }
    }
}
