package ember.runtime;

/** Leaves a part of the guest program. It has no stack trace, so where compiled code also catches it, it is a jump. */
@SuppressWarnings("serial")
public abstract class Unwind extends RuntimeException {
    protected Unwind() {
        super(null, null, false, false);
    }
}
