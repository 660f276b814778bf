package ember.runtime;

import jkiln.jit.Directives;

/** Reads or writes an element, and specializes on how arrays store theirs. */
public final class ElementSite extends Site {
    private static final int INTEGERS = 1, OBJECTS = 2, CONVERSION = 4;

    public ElementSite(int line) {
        super(line);
    }

    public Object read(Object target, Object index) {
        GuestArray array = asArray(target);
        int position = positionIn(array, index);
        if (array.integers != null) {
            see(INTEGERS);
            return array.integers[position];
        }
        see(OBJECTS);
        return array.objects[position];
    }

    public void write(Object target, Object index, Object value) {
        GuestArray array = asArray(target);
        int position = positionIn(array, index);
        if (array.integers == null) {
            see(OBJECTS);
            array.objects[position] = value;
        } else if (value instanceof Long whole) {
            see(INTEGERS);
            array.integers[position] = whole;
        } else {
            see(CONVERSION);
            array.set(position, value);
        }
    }

    private GuestArray asArray(Object target) {
        if (target instanceof GuestArray array) {
            return array;
        }
        Directives.deoptimize();
        throw GuestError.expected("an array", target, line);
    }

    private int positionIn(GuestArray array, Object index) {
        if (index instanceof Long position && position >= 0 && position < array.length) {
            return position.intValue();
        }
        Directives.deoptimize();
        throw new GuestError("an array of length " + array.length + " has no element " + Values.show(index), line);
    }
}
