package plugins;

public class Loader {
    public static Object load(int version) throws ReflectiveOperationException {
        String name = new StringBuilder(Loader.class.getPackageName()).append('.').append('V').append(version).toString();
        return Class.forName(name).getDeclaredConstructor().newInstance();
    }
}

/** Nothing names it. */
class V1 {
    @Override
    public String toString() {
        return "version 1";
    }
}
