package ember.syntax;

/** A parameter or local variable. If a closure captures it, its slot of the frame holds a cell with the value. */
public final class Variable {
    private final int slot;
    private boolean isCaptured;

    Variable(int slot) {
        this.slot = slot;
    }

    public int slot() {
        return slot;
    }

    public boolean isCaptured() {
        return isCaptured;
    }

    Variable capture() {
        isCaptured = true;
        return this;
    }
}
