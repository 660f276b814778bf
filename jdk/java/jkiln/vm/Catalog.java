package jkiln.vm;

import java.util.Arrays;
import java.util.HashMap;
import jdk.internal.module.ApplicationModules;
import jkiln.resources.ResourceFolders;

/** The classes and resources of the executable, by name. */
@Benign
public final class Catalog {
    private static final Object[] NONE = {};

    /** The sorted hash codes of the paths of every class and resource that the builder could have included. */
    @Computed private static int[] knownPaths;
    /** Each path, and its versions in class path order. The JDK's paths start with a slash and the module's name. */
    private static final HashMap<String, Object[]> RESOURCES = new HashMap<>();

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

    /**
     * Each resource of that name in a JDK module, or on the class path if that is null. {@link jkiln.data.Deflated} gives
     * their contents.
     */
    public static Object[] findResources(String module, String name) {
        Object[] found = Build.isBuildTime() ? read(module, name, false) : RESOURCES.get(path(module, name));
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

    /** The builder implements this. It deflates only what is for the image. */
    private static native Object[] read(String module, String name, boolean isForImage);

    /** At build time only. */
    static void include(String module, String name) {
        Object[] found = RESOURCES.containsKey(path(module, name)) ? null : read(module, name, true);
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
