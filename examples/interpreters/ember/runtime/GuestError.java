package ember.runtime;

/** What {@code throw} throws and {@code catch} catches. The interpreter's own errors have a string as their value. */
@SuppressWarnings("serial")
public final class GuestError extends Unwind {
    /** A built-in function does not know where it was called. */
    public static final int NO_LINE = 0;

    public final Object value;
    public final int line;

    public GuestError(Object value, int line) {
        this.value = value;
        this.line = line;
    }

    static GuestError expected(String type, Object found, int line) {
        return new GuestError("expected " + type + ", and found " + Values.typeOf(found), line);
    }
}
