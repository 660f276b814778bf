import java.io.*;
import java.lang.reflect.*;
import java.util.ResourceBundle;

/** Each argument is an operation, a colon and the name that it looks up. Like many libraries, it swallows failures. */
public class Main {
    static Object perform(String operation, String name) throws Exception {
        ClassLoader loader = Main.class.getClassLoader();
        switch (operation) {
            case "resource":
                InputStream input = loader.getResourceAsStream(name);
                return input == null ? null : new String(input.readAllBytes()).strip();
            case "bundle":
                return ResourceBundle.getBundle(name).getString("greeting");
            default:
        }
        Class<?> type = Class.forName(name);
        return switch (operation) {
            case "count" -> type.getDeclaredMethods().length;
            case "call" -> type.getMethod("describe", int[].class).invoke(type.getConstructor().newInstance(), new int[2]);
            case "field" -> type.getField("size").get(null);
            case "array" -> Array.newInstance(type, 0).getClass().getName();
            default -> Proxy.newProxyInstance(loader, new Class<?>[] {type}, (proxy, method, given) -> "proxied").toString();
        };
    }

    public static void main(String[] args) {
        for (String argument : args) {
            int colon = argument.indexOf(':');
            try {
                System.out.println(perform(argument.substring(0, colon), argument.substring(colon + 1)));
            } catch (Throwable failure) {
                System.out.println(failure.getClass().getSimpleName());
            }
        }
    }
}
