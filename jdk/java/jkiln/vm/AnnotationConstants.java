package jkiln.vm;

import java.util.ArrayList;
import java.util.HashMap;

/** The constants of every annotation in the executable: strings, and the bits of numbers. The builder adds them. */
@Benign
public final class AnnotationConstants {
    private static final ArrayList<Object> VALUES = new ArrayList<>();
    private static final HashMap<Object, Integer> INDICES = new HashMap<>();

    private AnnotationConstants() {}

    public static String text(int index) {
        return (String) VALUES.get(index);
    }

    public static long bits(int index) {
        return (Long) VALUES.get(index);
    }

    private static int addText(String text) {
        return add(text);
    }

    private static int addBits(long bits) {
        return add(bits);
    }

    private static int add(Object value) {
        Integer index = INDICES.putIfAbsent(value, VALUES.size());
        if (index != null) {
            return index;
        }
        if (VALUES.size() > Character.MAX_VALUE) {
            throw Unsupported.feature("Having more than 65,536 different constants in annotations");
        }
        VALUES.add(value);
        return VALUES.size() - 1;
    }
}
