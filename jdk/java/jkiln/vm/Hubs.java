package jkiln.vm;

/** The executable's table of classes. */
@Internal
public final class Hubs {
    private Hubs() {}

    /** What {@code Class.getName} returns, as a new string. */
    public static native String name(Class<?> type);

    /** The class with that name, or null if the executable has none. */
    public static native Class<?> find(String name);
}
