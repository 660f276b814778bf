package jkiln.jit;

/** A fact that holds until it is invalidated. Compiled code relies on a constant one without testing it. */
public final class Assumption {
    private final String name;
    private volatile boolean isValid = true;

    public Assumption(String name) {
        this.name = name;
    }

    public boolean isValid() {
        return isValid;
    }

    /** From now on, no thread runs code that relies on this. */
    public void invalidate() {
        isValid = false;
    }

    public String getName() {
        return name;
    }

    @Override
    public String toString() {
        return name + (isValid ? " (valid)" : " (invalid)");
    }
}
