package jkiln.vm;

import java.util.Arrays;
import java.util.HashMap;

/** The classes and resources of the executable, by name. */
@Benign
public final class Catalog {
    private static final byte[][] NONE = {};

    /** The sorted hash codes of the paths of every class and resource that the builder could have included. */
    @Computed private static int[] knownPaths;
    /** Every resource of the class path but its classes: each path, then its versions in class path order. */
    @Computed private static HashMap<String, byte[][]> applicationResources;
    /** The other resources that the program names. The JDK's start with the module's name and a slash. */
    private static final HashMap<String, byte[][]> NAMED_RESOURCES = new HashMap<>();

    private Catalog() {}

    /** The class with this binary name that {@code loader} defines, or null if there is none. */
    public static Class<?> findClass(String name, ClassLoader loader) {
        Class<?> found = Hubs.find(name);
        if (found == null && isKnown(name.replace('.', '/').concat(".class")) && name.indexOf('/') < 0) {
            throw Unsupported.leftOut("The class", name);
        }
        boolean isNamed = found != null && !found.isPrimitive() && !found.isArray() && !found.isHidden();
        return isNamed && found.getClassLoader() == loader ? found : null;
    }

    /** The contents of each resource of that name in a JDK module, or on the class path if that is null. */
    public static byte[][] findResources(String module, String name) {
        String path = module == null ? name : module + "/" + name;
        byte[][] found = Build.isBuildTime() ? read(module, name) : NAMED_RESOURCES.get(path);
        if (found == null && module == null && !Build.isBuildTime()) {
            found = applicationResources.get(name);
        }
        if (found == null && !Build.isBuildTime() && isKnown(name) && (module != null || name.endsWith(".class"))) {
            throw Unsupported.leftOut("The resource", path);
        }
        return found == null ? NONE : found;
    }

    private static boolean isKnown(String path) {
        return !Build.isBuildTime() && Arrays.binarySearch(knownPaths, path.hashCode()) >= 0;
    }

    /** The builder implements this, and calls the remaining methods. */
    private static native byte[][] read(String module, String name);

    private static void include(String module, String name) {
        byte[][] found = read(module, name);
        if (found != null) {
            NAMED_RESOURCES.put(module == null ? name : module + "/" + name, found);
        }
    }

    private static HashMap<String, byte[][]> collect(String[] names) {
        HashMap<String, byte[][]> resources = new HashMap<>();
        for (String name : names) {
            resources.put(name, read(null, name));
        }
        return resources;
    }
}
