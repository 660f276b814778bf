package jkiln.vm;

/** Unboxes an object whose class is known only at run time, widening it as {@code MethodHandle.asType} does. */
@Internal
public final class Unboxing {
    private Unboxing() {}

    public static boolean booleanValue(Object box) {
        return (Boolean) box;
    }

    public static char charValue(Object box) {
        return (Character) box;
    }

    public static byte byteValue(Object box) {
        return (Byte) box;
    }

    public static short shortValue(Object box) {
        return box instanceof Byte narrow ? narrow.byteValue() : (Short) box;
    }

    public static int intValue(Object box) {
        if (box instanceof Integer exact) {
            return exact;
        }
        if (box instanceof Character narrow) {
            return narrow;
        }
        return box instanceof Short || box instanceof Byte ? shortValue(box) : (Integer) box;
    }

    public static long longValue(Object box) {
        return box instanceof Long || !fitsInt(box) ? (Long) box : intValue(box);
    }

    public static float floatValue(Object box) {
        return box instanceof Float || !fitsLong(box) ? (Float) box : longValue(box);
    }

    public static double doubleValue(Object box) {
        if (box instanceof Float narrow) {
            return narrow;
        }
        return box instanceof Double || !fitsLong(box) ? (Double) box : longValue(box);
    }

    /** Whether a pattern switch's selector matches an integer label. */
    public static boolean isEqual(Object box, int label) {
        return box instanceof Number number ? number.intValue() == label : box instanceof Character c && c == label;
    }

    private static boolean fitsInt(Object box) {
        return box instanceof Integer || box instanceof Character || box instanceof Short || box instanceof Byte;
    }

    private static boolean fitsLong(Object box) {
        return box instanceof Long || fitsInt(box);
    }
}
