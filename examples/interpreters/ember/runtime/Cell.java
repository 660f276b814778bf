package ember.runtime;

/** A variable that closures share. Keeping those out of the frame lets the compiler put the frame in registers. */
public final class Cell {
    public Object value;

    public Cell(Object value) {
        this.value = value;
    }
}
