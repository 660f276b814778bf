package java.lang.invoke;

import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The builder binds each access to the handle's own code, so a form needs no tables of members. */
@Patch
final class VarForm_Image {
    @Alias Class<?> implClass;

    @Replace("<init>")
    private void construct(Class<?> implementation, Class<?> receiver, Class<?> value, Class<?>[] coordinates) {
        implClass = implementation;
    }

    @Replace("<init>")
    private void construct(Class<?> value, Class<?>[] coordinates) {}
}
