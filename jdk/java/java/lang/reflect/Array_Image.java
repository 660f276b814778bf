package java.lang.reflect;

import jdk.internal.reflect.Conversions;
import jkiln.vm.Build;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The JVM's reflective access to arrays. */
@Patch
final class Array_Image {
    @Replace
    static Object newArray(Class<?> component, int length) {
        java.util.Objects.requireNonNull(component);
        if (length < 0) {
            throw new NegativeArraySizeException(Integer.toString(length));
        }
        return ((Class_Shape) (Object) component).newArray(length);
    }

    @Replace
    static Object multiNewArray(Class<?> element, int[] lengths) {
        if (lengths.length == 0 || lengths.length > 255) {
            throw new IllegalArgumentException("Wrong number of dimensions");
        }
        Class<?> component = element;
        for (int level = 0; level < lengths.length; level++) {
            if (lengths[level] < 0) {
                throw new NegativeArraySizeException(Integer.toString(lengths[level]));
            }
            component = level == 0 ? component : component.arrayType();
        }
        return newLevel(component, lengths, 0);
    }

    private static Object newLevel(Class<?> component, int[] lengths, int level) {
        Object array = newArray(component, lengths[level]);
        for (int i = 0; level + 1 < lengths.length && i < lengths[level]; i++) {
            ((Object[]) array)[i] = newLevel(component.getComponentType(), lengths, level + 1);
        }
        return array;
    }

    @Replace
    static int getLength(Object array) {
        if (!array.getClass().isArray()) {
            throw new IllegalArgumentException("Argument is not an array");
        }
        return Build.length(array);
    }

    @Replace
    static Object get(Object array, int index) {
        checkIndex(array, index);
        return switch (array) {
            case Object[] objects -> objects[index];
            case boolean[] booleans -> booleans[index];
            case byte[] bytes -> bytes[index];
            case char[] chars -> chars[index];
            case short[] shorts -> shorts[index];
            case int[] ints -> ints[index];
            case long[] longs -> longs[index];
            case float[] floats -> floats[index];
            default -> ((double[]) array)[index];
        };
    }

    @Replace
    static void set(Object array, int index, Object value) {
        checkIndex(array, index);
        Class<?> component = array.getClass().getComponentType();
        Object element = Conversions.convert(value, component);
        if (element == Conversions.MISMATCH) {
            String primitive = value == null ? null : "argument type mismatch";
            throw new IllegalArgumentException(component.isPrimitive() ? primitive : "array element type mismatch");
        }
        switch (array) {
            case Object[] objects -> objects[index] = element;
            case boolean[] booleans -> booleans[index] = (Boolean) element;
            case byte[] bytes -> bytes[index] = (Byte) element;
            case char[] chars -> chars[index] = (Character) element;
            case short[] shorts -> shorts[index] = (Short) element;
            case int[] ints -> ints[index] = (Integer) element;
            case long[] longs -> longs[index] = (Long) element;
            case float[] floats -> floats[index] = (Float) element;
            default -> ((double[]) array)[index] = (Double) element;
        }
    }

    private static void checkIndex(Object array, int index) {
        if (index >= getLength(array) || index < 0) {
            throw new ArrayIndexOutOfBoundsException();
        }
    }

    private static Object getPrimitive(Object array, int index, Class<?> type) {
        if (array instanceof Object[]) {
            throw new IllegalArgumentException("Argument is not an array of primitive type");
        }
        Object element = Conversions.convert(get(array, index), type);
        if (element == Conversions.MISMATCH) {
            throw new IllegalArgumentException("argument type mismatch");
        }
        return element;
    }

    private static void setPrimitive(Object array, int index, Object value) {
        if (array instanceof Object[]) {
            throw new IllegalArgumentException("Argument is not an array of primitive type");
        }
        set(array, index, value);
    }

    @Replace
    static boolean getBoolean(Object array, int index) {
        return (Boolean) getPrimitive(array, index, boolean.class);
    }

    @Replace
    static void setBoolean(Object array, int index, boolean value) {
        setPrimitive(array, index, value);
    }

    @Replace
    static byte getByte(Object array, int index) {
        return (Byte) getPrimitive(array, index, byte.class);
    }

    @Replace
    static void setByte(Object array, int index, byte value) {
        setPrimitive(array, index, value);
    }

    @Replace
    static char getChar(Object array, int index) {
        return (Character) getPrimitive(array, index, char.class);
    }

    @Replace
    static void setChar(Object array, int index, char value) {
        setPrimitive(array, index, value);
    }

    @Replace
    static short getShort(Object array, int index) {
        return (Short) getPrimitive(array, index, short.class);
    }

    @Replace
    static void setShort(Object array, int index, short value) {
        setPrimitive(array, index, value);
    }

    @Replace
    static int getInt(Object array, int index) {
        return (Integer) getPrimitive(array, index, int.class);
    }

    @Replace
    static void setInt(Object array, int index, int value) {
        setPrimitive(array, index, value);
    }

    @Replace
    static long getLong(Object array, int index) {
        return (Long) getPrimitive(array, index, long.class);
    }

    @Replace
    static void setLong(Object array, int index, long value) {
        setPrimitive(array, index, value);
    }

    @Replace
    static float getFloat(Object array, int index) {
        return (Float) getPrimitive(array, index, float.class);
    }

    @Replace
    static void setFloat(Object array, int index, float value) {
        setPrimitive(array, index, value);
    }

    @Replace
    static double getDouble(Object array, int index) {
        return (Double) getPrimitive(array, index, double.class);
    }

    @Replace
    static void setDouble(Object array, int index, double value) {
        setPrimitive(array, index, value);
    }
}
