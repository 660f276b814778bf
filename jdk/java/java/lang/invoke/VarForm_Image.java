package java.lang.invoke;

import jdk.internal.vm.annotation.Stable;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The builder binds each access to the handle's own code, so a form needs no tables of members. */
@Patch
final class VarForm_Image {
    @Alias Class<?> implClass;
    // Only the handles of memory segments ask for these.
    @Stable Class<?> valueType;
    @Stable int coordinateCount;

    @Replace("<init>")
    private void construct(Class<?> implementation, Class<?> receiver, Class<?> value, Class<?>[] intermediate) {
        implClass = implementation;
        valueType = value;
        coordinateCount = 1 + intermediate.length;
    }

    @Replace("<init>")
    private void construct(Class<?> implementation, VarForm_Image model) {
        implClass = implementation;
        valueType = model.valueType;
        coordinateCount = model.coordinateCount;
    }

    @Replace("<init>")
    private void construct(Class<?> value, Class<?>[] coordinates) {}
}
