package jkiln.vm;

/** The exceptions of {@code System.arraycopy}, tested in HotSpot's order. */
@Internal
final class ArrayCopyFaults {
    private ArrayCopyFaults() {}

    static RuntimeException explain(Object source, int from, Object target, int to, int length) {
        if (source == null || target == null) {
            return new NullPointerException();
        }
        Class<?> sourceType = source.getClass().getComponentType();
        Class<?> targetType = target.getClass().getComponentType();
        if (sourceType == null) {
            return mismatch("source type " + source.getClass().getName() + " is not an array");
        }
        if (targetType == null) {
            return mismatch("destination type " + target.getClass().getName() + " is not an array");
        }
        if (sourceType != targetType && (sourceType.isPrimitive() || targetType.isPrimitive())) {
            return cannotCopy(kind(sourceType), kind(targetType));
        }
        int sourceLength = java.lang.reflect.Array.getLength(source);
        int targetLength = java.lang.reflect.Array.getLength(target);
        if (from < 0) {
            return outside("source", from, sourceType, sourceLength);
        }
        if (to < 0) {
            return outside("destination", to, targetType, targetLength);
        }
        if (length < 0) {
            return new ArrayIndexOutOfBoundsException("arraycopy: length " + length + " is negative");
        }
        if (length > sourceLength - from) {
            return outside("last source", (long) from + length, sourceType, sourceLength);
        }
        if (length > targetLength - to) {
            return outside("last destination", (long) to + length, targetType, targetLength);
        }
        if (!sourceType.isAssignableFrom(targetType)) {
            return cannotCopy(sourceType.getName(), targetType.getName());
        }
        return mismatch("element type mismatch: can not cast one of the elements of " + sourceType.getName()
                + "[] to the type of the destination array, " + targetType.getName());
    }

    private static String kind(Class<?> element) {
        return element.isPrimitive() ? element.getName() : "object array";
    }

    private static RuntimeException cannotCopy(String source, String target) {
        return mismatch("type mismatch: can not copy " + source + "[] into " + target + "[]");
    }

    private static RuntimeException mismatch(String reason) {
        return new ArrayStoreException("arraycopy: ".concat(reason));
    }

    private static RuntimeException outside(String which, long index, Class<?> element, int length) {
        return new ArrayIndexOutOfBoundsException(
                "arraycopy: " + which + " index " + index + " out of bounds for " + kind(element) + "[" + length + "]");
    }
}
