package java.lang.reflect;

import java.util.Arrays;
import jkiln.data.Deflated;
import jkiln.vm.Hubs;
import jkiln.vm.Internal;

/** Makes members from the bytes that the builder's {@code member_tables.rs} writes. */
@Internal
final class MemberDecoder {
    private static final int HAS_ANNOTATIONS = 1;
    private static final int HAS_PARAMETER_ANNOTATIONS = 1 << 1;
    private static final int HAS_DEFAULT = 1 << 2;
    private static final int HAS_TYPE_ANNOTATIONS = 1 << 3;
    private static final int HAS_SIGNATURE = 1 << 4;
    private static final int HAS_PARAMETERS = 1 << 5;
    private static final int IS_TRUSTED = 1 << 6;
    private static final int LACKS_CLASS = 1 << 7;
    private static final int SIGNATURE_END = 0;
    private static final int SIGNATURE_CLASS = 1;
    private static final int SIGNATURE_TEXT = 2;
    private static final Class<?>[] NO_CLASSES = {};

    private final MemberTable table;
    private final byte[] data;
    private final boolean publicOnly;
    private int position;
    private int remaining;

    // The member that was read last.
    private int contents;
    private int modifiers;
    private int slot;
    private String name;
    private Class<?> type;
    private byte[] annotations;
    private byte[] parameterAnnotations;
    private byte[] defaultValue;
    private byte[] typeAnnotations;
    private String signature;
    private Class<?>[] parameters;
    private Class<?>[] thrown;
    private String[] parameterNames;
    private int[] parameterModifiers;

    MemberDecoder(MemberTable table, boolean publicOnly) {
        this.table = table;
        this.publicOnly = publicOnly;
        data = Deflated.expand(table.data);
        remaining = number();
    }

    Field[] fields() {
        Field[] fields = new Field[remaining];
        int count = 0;
        while (next(true, false)) {
            Field field = new Field(table.clazz, name, type, modifiers, has(IS_TRUSTED), slot, signature, annotations);
            ((Field_Attributes) (Object) field).typeAnnotations = typeAnnotations;
            fields[count++] = field;
        }
        return Arrays.copyOf(fields, count);
    }

    Method[] methods() {
        Method[] methods = new Method[remaining];
        int count = 0;
        while (next(true, true)) {
            methods[count] = new Method(table.clazz, name, parameters, type, thrown, modifiers, slot, signature,
                    annotations, parameterAnnotations, defaultValue);
            complete(methods[count++]);
        }
        return Arrays.copyOf(methods, count);
    }

    Constructor<?>[] constructors() {
        Constructor<?>[] constructors = new Constructor<?>[remaining];
        int count = 0;
        while (next(false, true)) {
            constructors[count] = new Constructor<>(table.clazz, parameters, thrown, modifiers, slot, signature,
                    annotations, parameterAnnotations);
            complete(constructors[count++]);
        }
        return Arrays.copyOf(constructors, count);
    }

    private void complete(Executable executable) {
        Executable_Attributes attributes = (Executable_Attributes) (Object) executable;
        attributes.typeAnnotations = typeAnnotations;
        attributes.parameterNames = parameterNames;
        attributes.parameterModifiers = parameterModifiers;
    }

    /** Reads up to the next member that is asked for, if there is one. */
    private boolean next(boolean hasName, boolean isExecutable) {
        while (remaining-- > 0) {
            contents = number();
            modifiers = number();
            boolean isAskedFor = !publicOnly || Modifier.isPublic(modifiers);
            if (has(LACKS_CLASS)) {
                String missing = text();
                if (isAskedFor) {
                    throw new NoClassDefFoundError(missing);
                }
                continue;
            }
            read(hasName, isExecutable);
            if (isAskedFor) {
                return true;
            }
        }
        return false;
    }

    private void read(boolean hasName, boolean isExecutable) {
        slot = number();
        if (hasName) {
            name = text().intern();
            type = table.types[number()];
        }
        annotations = bytesIf(HAS_ANNOTATIONS);
        parameterAnnotations = bytesIf(HAS_PARAMETER_ANNOTATIONS);
        defaultValue = bytesIf(HAS_DEFAULT);
        typeAnnotations = bytesIf(HAS_TYPE_ANNOTATIONS);
        signature = has(HAS_SIGNATURE) ? signature() : null;
        if (isExecutable) {
            parameters = classes();
            thrown = classes();
        }
        parameterNames = null;
        if (has(HAS_PARAMETERS)) {
            parameterNames = new String[number()];
            parameterModifiers = new int[parameterNames.length];
            for (int i = 0; i < parameterNames.length; i++) {
                String parameter = text();
                parameterNames[i] = parameter.isEmpty() ? null : parameter;
                parameterModifiers[i] = number();
            }
        }
    }

    private boolean has(int bit) {
        return (contents & bit) != 0;
    }

    private byte[] bytesIf(int bit) {
        if (!has(bit)) {
            return null;
        }
        int length = number();
        position += length;
        return Arrays.copyOfRange(data, position - length, position);
    }

    private Class<?>[] classes() {
        int count = number();
        Class<?>[] classes = count == 0 ? NO_CLASSES : new Class<?>[count];
        for (int i = 0; i < count; i++) {
            classes[i] = table.types[number()];
        }
        return classes;
    }

    private String signature() {
        StringBuilder text = new StringBuilder();
        for (int next = number(); next != SIGNATURE_END; next = number()) {
            if (next == SIGNATURE_CLASS) {
                // `getName` would intern the name, and dirty the page of each class by keeping it there.
                text.append('L').append(Hubs.name(table.types[number()]).replace('.', '/'));
            } else {
                text.append((char) (next - SIGNATURE_TEXT));
            }
        }
        return text.toString();
    }

    private String text() {
        char[] units = new char[number()];
        for (int i = 0; i < units.length; i++) {
            units[i] = (char) number();
        }
        return new String(units);
    }

    private int number() {
        int number = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = data[position++];
            number |= (next & 0x7f) << shift;
            if (next >= 0) {
                return number;
            }
        }
    }
}
