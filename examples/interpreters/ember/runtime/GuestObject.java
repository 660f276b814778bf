package ember.runtime;

import java.util.Arrays;

/** Its shape says which field each of its values is. */
public final class GuestObject {
    Shape shape;
    Object[] values;

    public GuestObject(Shape shape, Object[] values) {
        this.shape = shape;
        this.values = values;
    }

    /** An absent field reads as nil. */
    Object get(int index) {
        return index == Shape.ABSENT ? null : values[index];
    }

    void set(Shape before, Shape after, int index, Object value) {
        if (after != before) {
            values = Arrays.copyOf(values, index + 1);
            shape = after;
        }
        values[index] = value;
    }
}
