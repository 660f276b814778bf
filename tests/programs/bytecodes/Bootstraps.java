import java.lang.invoke.*;
import java.lang.invoke.MethodHandles.Lookup;

/** Bootstrap methods of the program's own, as other languages' compilers use. */
public class Bootstraps {
    public static int constant(Lookup lookup, String name, Class<?> type, long addend) {
        Main.print("constant", lookup, name, type, addend);
        return name.length() + (int) addend;
    }

    public static long weigh(int number, String text) {
        return number * 100L + text.length();
    }

    public static CallSite named(Lookup lookup, String name, MethodType type, Object... constants) throws Exception {
        Main.print("linking", lookup, name, type, constants);
        return new ConstantCallSite(lookup.findStatic(Bootstraps.class, name, type));
    }

    public static long relink(MutableCallSite site, int number, String text) {
        site.setTarget(MethodHandles.dropArguments(MethodHandles.constant(long.class, -1L), 0, int.class, String.class));
        return number;
    }

    public static CallSite relinking(Lookup lookup, String name, MethodType type, Object... constants) throws Exception {
        MutableCallSite site = new MutableCallSite(type);
        MethodType withSite = type.insertParameterTypes(0, MutableCallSite.class);
        site.setTarget(lookup.findStatic(Bootstraps.class, "relink", withSite).bindTo(site));
        return site;
    }

    public static CallSite faulty(Lookup lookup, String name, MethodType type, Object... constants) {
        Main.print("linking", name);
        return switch (name) {
            case "null" -> null;
            case "type" -> new ConstantCallSite(MethodHandles.constant(int.class, 1));
            default -> throw new NoSuchFieldError(name);
        };
    }
}
