package ember.runtime;

import java.util.Arrays;
import jkiln.jit.Boundary;

/** An array that can grow. While it holds only integers, they have no boxes. */
public final class GuestArray {
    /** One of these two is null. */
    long[] integers;
    Object[] objects;
    int length;

    private GuestArray(int capacity) {
        integers = new long[capacity];
    }

    @Boundary
    public static GuestArray of(Object[] elements) {
        GuestArray array = new GuestArray(elements.length);
        for (Object element : elements) {
            array.push(element);
        }
        return array;
    }

    static GuestArray filled(int length, Object element) {
        GuestArray array = new GuestArray(length);
        array.length = length;
        if (element instanceof Long whole) {
            Arrays.fill(array.integers, whole);
        } else {
            array.boxIntegers();
            Arrays.fill(array.objects, element);
        }
        return array;
    }

    Object get(int index) {
        return integers != null ? (Object) integers[index] : objects[index];
    }

    @Boundary
    void set(int index, Object element) {
        if (integers != null && element instanceof Long whole) {
            integers[index] = whole;
        } else {
            boxIntegers();
            objects[index] = element;
        }
    }

    void push(Object element) {
        if (integers != null && length == integers.length) {
            integers = Arrays.copyOf(integers, 2 * length + 1);
        } else if (objects != null && length == objects.length) {
            objects = Arrays.copyOf(objects, 2 * length + 1);
        }
        set(length++, element);
    }

    private void boxIntegers() {
        if (integers != null) {
            objects = new Object[integers.length];
            Arrays.setAll(objects, this::get);
            integers = null;
        }
    }
}
