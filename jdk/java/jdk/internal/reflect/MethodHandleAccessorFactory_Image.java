package jdk.internal.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import jkiln.vm.Benign;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The JDK's accessors generate classes for method handles; these use invokers and offsets. */
@Patch
@Benign
final class MethodHandleAccessorFactory_Image {
    @Replace
    static ConstructorAccessorImpl newConstructorAccessor(Constructor<?> constructor) {
        return new InvokerConstructorAccessor(constructor, null);
    }

    @Replace
    static ConstructorAccessorImpl newSerializableConstructorAccessor(Class<?> type, Constructor<?> constructor) {
        return new InvokerConstructorAccessor(constructor, type);
    }

    @Replace
    static FieldAccessorImpl newFieldAccessor(Field field, boolean isReadOnly) {
        return new OffsetFieldAccessor(field, isReadOnly);
    }
}
