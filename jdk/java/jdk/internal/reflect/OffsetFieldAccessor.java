package jdk.internal.reflect;

import java.lang.reflect.Field;
import java.lang.reflect.Field_Location;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;

/** Reads and writes a field at its offset, always as if it were volatile. */
final class OffsetFieldAccessor extends FieldAccessorImpl {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private final Class<?> type;
    private final long offset;
    private final Object staticBase;
    private final boolean isReadOnly;

    OffsetFieldAccessor(Field field, boolean isReadOnly) {
        super(field);
        Field_Location location = (Field_Location) (Object) field;
        type = field.getType();
        offset = location.offset();
        staticBase = Modifier.isStatic(field.getModifiers()) ? location.staticBase() : null;
        this.isReadOnly = isReadOnly;
        if (staticBase != null) {
            UNSAFE.ensureClassInitialized(field.getDeclaringClass());
        }
    }

    @Override
    public Object get(Object object) {
        if (staticBase == null && !field.getDeclaringClass().isAssignableFrom(object.getClass())) {
            throw new IllegalArgumentException("Can not get " + (Modifier.isFinal(field.getModifiers()) ? "final " : "")
                    + type.getName() + " field " + getQualifiedFieldName() + " on " + object.getClass().getName());
        }
        Object base = staticBase == null ? object : staticBase;
        if (!type.isPrimitive()) {
            return UNSAFE.getReferenceVolatile(base, offset);
        } else if (type == boolean.class) {
            return UNSAFE.getBooleanVolatile(base, offset);
        } else if (type == byte.class) {
            return UNSAFE.getByteVolatile(base, offset);
        } else if (type == char.class) {
            return UNSAFE.getCharVolatile(base, offset);
        } else if (type == short.class) {
            return UNSAFE.getShortVolatile(base, offset);
        } else if (type == int.class) {
            return UNSAFE.getIntVolatile(base, offset);
        } else if (type == long.class) {
            return UNSAFE.getLongVolatile(base, offset);
        } else if (type == float.class) {
            return UNSAFE.getFloatVolatile(base, offset);
        }
        return UNSAFE.getDoubleVolatile(base, offset);
    }

    @Override
    public void set(Object object, Object given) throws IllegalAccessException {
        Object base = writableBase(object);
        if (isReadOnly) {
            throwFinalFieldIllegalAccessException(given);
        }
        Object value = Conversions.convert(given, type);
        if (value == Conversions.MISMATCH) {
            throwSetIllegalArgumentException(given);
        }
        store(base, value);
    }

    private Object writableBase(Object object) {
        if (staticBase != null) {
            return staticBase;
        }
        ensureObj(object);
        return object;
    }

    private void store(Object base, Object value) {
        if (!type.isPrimitive()) {
            UNSAFE.putReferenceVolatile(base, offset, value);
        } else if (type == boolean.class) {
            UNSAFE.putBooleanVolatile(base, offset, (Boolean) value);
        } else if (type == byte.class) {
            UNSAFE.putByteVolatile(base, offset, (Byte) value);
        } else if (type == char.class) {
            UNSAFE.putCharVolatile(base, offset, (Character) value);
        } else if (type == short.class) {
            UNSAFE.putShortVolatile(base, offset, (Short) value);
        } else if (type == int.class) {
            UNSAFE.putIntVolatile(base, offset, (Integer) value);
        } else if (type == long.class) {
            UNSAFE.putLongVolatile(base, offset, (Long) value);
        } else if (type == float.class) {
            UNSAFE.putFloatVolatile(base, offset, (Float) value);
        } else {
            UNSAFE.putDoubleVolatile(base, offset, (Double) value);
        }
    }

    private Object getAs(Object object, Class<?> wanted) {
        Object value = type.isPrimitive() ? Conversions.convert(get(object), wanted) : Conversions.MISMATCH;
        if (value == Conversions.MISMATCH) {
            throw newGetIllegalArgumentException(wanted.getName());
        }
        return value;
    }

    private void setAs(Object object, Object given, Class<?> givenType) throws IllegalAccessException {
        Object base = writableBase(object);
        Object value = type.isPrimitive() ? Conversions.convert(given, type) : Conversions.MISMATCH;
        if (value == Conversions.MISMATCH) {
            throwSetIllegalArgumentException(givenType.getName(), given.toString());
        }
        if (isReadOnly) {
            throwFinalFieldIllegalAccessException(givenType.getName(), given.toString());
        }
        store(base, value);
    }

    @Override
    public boolean getBoolean(Object object) {
        return (Boolean) getAs(object, boolean.class);
    }

    @Override
    public void setBoolean(Object object, boolean value) throws IllegalAccessException {
        setAs(object, value, boolean.class);
    }

    @Override
    public byte getByte(Object object) {
        return (Byte) getAs(object, byte.class);
    }

    @Override
    public void setByte(Object object, byte value) throws IllegalAccessException {
        setAs(object, value, byte.class);
    }

    @Override
    public char getChar(Object object) {
        return (Character) getAs(object, char.class);
    }

    @Override
    public void setChar(Object object, char value) throws IllegalAccessException {
        setAs(object, value, char.class);
    }

    @Override
    public short getShort(Object object) {
        return (Short) getAs(object, short.class);
    }

    @Override
    public void setShort(Object object, short value) throws IllegalAccessException {
        setAs(object, value, short.class);
    }

    @Override
    public int getInt(Object object) {
        return (Integer) getAs(object, int.class);
    }

    @Override
    public void setInt(Object object, int value) throws IllegalAccessException {
        setAs(object, value, int.class);
    }

    @Override
    public long getLong(Object object) {
        return (Long) getAs(object, long.class);
    }

    @Override
    public void setLong(Object object, long value) throws IllegalAccessException {
        setAs(object, value, long.class);
    }

    @Override
    public float getFloat(Object object) {
        return (Float) getAs(object, float.class);
    }

    @Override
    public void setFloat(Object object, float value) throws IllegalAccessException {
        setAs(object, value, float.class);
    }

    @Override
    public double getDouble(Object object) {
        return (Double) getAs(object, double.class);
    }

    @Override
    public void setDouble(Object object, double value) throws IllegalAccessException {
        setAs(object, value, double.class);
    }
}
