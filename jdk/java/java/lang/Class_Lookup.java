package java.lang;

import jkiln.vm.Catalog;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Finds classes in the executable, since it loads none. */
@Patch
final class Class_Lookup {
    @Replace
    static Class<?> forName0(String name, boolean initialize, ClassLoader loader, Class<?> caller)
            throws ClassNotFoundException {
        Class<?> found = name.startsWith("[") ? arrayForName(name, loader) : classForName(name, loader);
        if (found == null) {
            throw new ClassNotFoundException(loader == null ? name.replace('.', '/') : name);
        }
        if (initialize) {
            ((Class_Initialization) (Object) found).initialize();
        }
        return found;
    }

    private static Class<?> classForName(String name, ClassLoader loader) throws ClassNotFoundException {
        if (name.isEmpty() || name.indexOf('/') >= 0) {
            throw new ClassNotFoundException(name);
        }
        return loader == null ? Catalog.findClass(name, null) : loader.loadClass(name);
    }

    private static Class<?> arrayForName(String name, ClassLoader loader) throws ClassNotFoundException {
        Class<?> component;
        if (name.startsWith("[[")) {
            component = arrayForName(name.substring(1), loader);
        } else if (name.startsWith("[L") && name.endsWith(";")) {
            component = classForName(name.substring(2, name.length() - 1), loader);
        } else {
            int index = name.length() == 2 ? "ZBCSIJFD".indexOf(name.charAt(1)) : -1;
            component = index < 0 ? null : new Class<?>[] {
                boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class
            }[index];
        }
        return component == null ? null : component.arrayType();
    }
}
