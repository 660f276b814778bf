package jkiln.vm;

import java.util.ArrayList;
import java.util.HashMap;

/** Which classes declare the names that the program looks for in any class. So the others need no list of members. */
@Benign
public final class MemberNames {
    /** Null until the builder adds a name. */
    private static HashMap<String, ArrayList<Class<?>>> fields;
    private static HashMap<String, ArrayList<Class<?>>> methods;

    private MemberNames() {}

    /** Whether the class is known to declare no such member. */
    public static boolean lacks(Class<?> type, boolean isField, String name) {
        HashMap<String, ArrayList<Class<?>>> names = Build.isBuildTime() ? null : isField ? fields : methods;
        ArrayList<Class<?>> declarers = names == null ? null : names.get(name);
        return declarers != null && !declarers.contains(type);
    }

    /** Likewise for the interfaces that the class lists, and theirs. */
    public static boolean lacksWithInterfaces(Class<?> type, boolean isField, String name) {
        if (!lacks(type, isField, name)) {
            return false;
        }
        for (Class<?> listed : type.getInterfaces()) {
            if (!lacksWithInterfaces(listed, isField, name)) {
                return false;
            }
        }
        return true;
    }

    /** At build time only. Without a class, it only makes the name known. */
    static void add(boolean isField, String name, Class<?> declarer) {
        if (fields == null) {
            fields = new HashMap<>();
            methods = new HashMap<>();
        }
        HashMap<String, ArrayList<Class<?>>> names = isField ? fields : methods;
        names.putIfAbsent(name, new ArrayList<>());
        if (declarer != null) {
            names.get(name).add(declarer);
        }
    }
}
