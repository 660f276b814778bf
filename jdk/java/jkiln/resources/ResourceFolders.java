package jkiln.resources;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import jkiln.data.Deflated;
import jkiln.vm.Build;
import jkiln.vm.Computed;
import jkiln.vm.LeftOut;
import jkiln.vm.MetadataEntries;
import jkiln.vm.Recording;

/** The folders of the class path. All of them can be found, and those whose files are all included can be listed. */
public final class ResourceFolders {
    /** Stands for the versions of any folder. */
    public static final Object[] FOLDER = {new byte[0]};

    /** The sorted hash codes of their paths, without a final slash. */
    @Computed private static int[] known;
    /** The sorted names in each folder that can be listed. */
    private static final HashMap<String, String[]> LISTINGS = new HashMap<>();

    private ResourceFolders() {}

    public static boolean exists(String name) {
        return Arrays.binarySearch(known, withoutSlash(name).hashCode()) >= 0;
    }

    public static boolean isFolder(Object[] versions) {
        return versions == FOLDER;
    }

    /** What reading a resource gives. For a folder, that is a line for each name in it. */
    public static byte[] content(String name, Object[] versions, int version) {
        if (!isFolder(versions)) {
            return Deflated.expand(versions[version]);
        }
        StringBuilder lines = new StringBuilder();
        for (String child : list(name)) {
            lines.append(child).append('\n');
        }
        return lines.toString().getBytes(StandardCharsets.UTF_8);
    }

    static String[] list(String name) {
        String[] names = Build.isBuildTime() ? null : LISTINGS.get(withoutSlash(name));
        if (names == null) {
            throw LeftOut.folder(withoutSlash(name));
        }
        if (Recording.takesAll()) {
            Recording.add(MetadataEntries.folder(withoutSlash(name)));
        }
        return names;
    }

    private static String withoutSlash(String name) {
        return name.endsWith("/") && name.length() > 1 ? name.substring(0, name.length() - 1) : name;
    }

    /** The builder calls this. */
    private static void add(String folder, String[] names) {
        LISTINGS.put(folder, names);
    }
}
