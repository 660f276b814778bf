package jkiln.vm;

import java.util.Arrays;
import java.util.HashMap;
import jdk.internal.module.ApplicationModules;
import jkiln.resources.ResourceFolders;

/** The classes and resources of the executable, by name. */
@Benign
public final class Catalog {
    private static final byte[][] NONE = {};

    /** The sorted hash codes of the paths of every class and resource that the builder could have included. */
    @Computed private static int[] knownPaths;
    /** Each path, and its versions in class path order. The JDK's paths start with a slash and the module's name. */
    private static final HashMap<String, byte[][]> RESOURCES = new HashMap<>();

    private Catalog() {}

    /** The class with this binary name that {@code loader} defines, or null if there is none. */
    public static Class<?> findClass(String name, ClassLoader loader) {
        Class<?> found = Hubs.find(name);
        if (found == null && isKnown(name.replace('.', '/').concat(".class")) && name.indexOf('/') < 0) {
            throw LeftOut.type(name);
        }
        boolean isNamed = found != null && !found.isPrimitive() && !found.isArray() && !found.isHidden();
        if (isNamed && Recording.takesAll()) {
            Recording.add(MetadataEntries.type(name, ""));
        }
        return isNamed && found.getClassLoader() == loader ? found : null;
    }

    /** The contents of each resource of that name in a JDK module, or on the class path if that is null. */
    public static byte[][] findResources(String module, String name) {
        byte[][] found = Build.isBuildTime() ? read(module, name) : RESOURCES.get(path(module, name));
        if ((found == null || found == NONE) && module == null && ResourceFolders.exists(name)) {
            if (Build.isBuildTime()) {
                // That leaves the lookup to run time, so that the analysis sees it and includes the files.
                throw LeftOut.folder(name);
            }
            return ResourceFolders.FOLDER;
        }
        if (found == null && isKnown(name)) {
            throw LeftOut.resource(module, name);
        }
        if (found != null && Recording.takesAll()) {
            Recording.add(MetadataEntries.resource(module, name));
        }
        return found == null ? NONE : found;
    }

    private static boolean isKnown(String path) {
        return !Build.isBuildTime() && Arrays.binarySearch(knownPaths, path.hashCode()) >= 0;
    }

    private static String path(String module, String name) {
        return module == null ? name : "/".concat(module).concat("/").concat(name);
    }

    /** The builder implements this. */
    private static native byte[][] read(String module, String name);

    /** At build time only. */
    static void include(String module, String name) {
        byte[][] found = RESOURCES.containsKey(path(module, name)) ? null : read(module, name);
        if (found != null) {
            RESOURCES.put(path(module, name), found);
        }
        if (module == null && !ApplicationModules.names().isEmpty()) {
            // Any of the application's modules may be asked for it, and those that lack it must be able to say so.
            RESOURCES.putIfAbsent(name, NONE);
            for (String named : ApplicationModules.names()) {
                include(named, name);
                RESOURCES.putIfAbsent(path(named, name), NONE);
            }
        }
    }
}
