package jkiln.vm;

/** Writes the entries of {@code reachability-metadata.json}, each as one line of ASCII. */
public final class MetadataEntries {
    private MetadataEntries() {}

    /** {@code keys} is empty, or starts with a comma. */
    public static String type(String name, String keys) {
        return "{\"type\": " + quoted(name) + keys + "}";
    }

    public static String array(Class<?> component) {
        return type(component.getTypeName().concat("[]"), "");
    }

    public static String allocation(Class<?> type) {
        return type(type.getName(), ", \"unsafeAllocated\": true");
    }

    public static String field(Class<?> type, String name) {
        return type(type.getName(), ", \"fields\": [{\"name\": " + quoted(name) + "}]");
    }

    public static String method(Class<?> type, String name, Class<?>[] parameters) {
        return type(type.getName(), ", \"methods\": [{\"name\": " + quoted(name) + ", \"parameterTypes\": " + list(parameters) + "}]");
    }

    public static String proxy(Class<?>[] interfaces) {
        return "{\"type\": {\"proxy\": " + list(interfaces) + "}}";
    }

    public static String resource(String module, String name) {
        return "{\"glob\": " + quoted(literalGlob(name)) + (module == null ? "" : ", \"module\": ".concat(quoted(module))) + "}";
    }

    public static String folder(String name) {
        return "{\"glob\": " + quoted(literalGlob(name).concat("/**")) + "}";
    }

    private static String literalGlob(String name) {
        StringBuilder glob = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            glob.append(name.charAt(i) == '*' ? "\\" : "").append(name.charAt(i));
        }
        return glob.toString();
    }

    static boolean isResource(String entry) {
        return entry.startsWith("{\"glob\"");
    }

    private static String list(Class<?>[] types) {
        StringBuilder list = new StringBuilder("[");
        for (int i = 0; i < types.length; i++) {
            list.append(i == 0 ? "" : ", ").append(quoted(types[i].getTypeName()));
        }
        return list.append(']').toString();
    }

    private static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char unit = text.charAt(i);
            if (unit < ' ' || unit > '~') {
                quoted.append("\\u").append(Integer.toHexString(0x10000 | unit), 1, 5);
            } else {
                quoted.append(unit == '"' || unit == '\\' ? "\\" : "").append(unit);
            }
        }
        return quoted.append('"').toString();
    }
}
