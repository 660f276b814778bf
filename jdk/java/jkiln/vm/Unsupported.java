package jkiln.vm;

/** The errors for what an executable cannot do. They are never mistaken for an absent class or member. */
public final class Unsupported {
    private Unsupported() {}

    /** Something exists on the class path, but the builder saw no sign that the program would ask for it. */
    @Internal
    public static Error leftOut(String what, String name) {
        return new Error(what + " " + name + " is not in this executable, because jkiln found no use of it;"
                + " name it with constants somewhere in the program");
    }

    @Internal
    public static Error connection(java.net.URL url) {
        return new Error("The code to open " + url.getProtocol() + " URLs is not in this executable, because the program"
                + " opens no URL itself; build with --enable-url-protocols=" + url.getProtocol());
    }

    @Internal
    public static Error feature(String what) {
        return new Error(describe(what));
    }

    @Internal
    static void operation(String what) {
        throw new UnsupportedOperationException(describe(what));
    }

    @Internal
    static void library(String what) {
        throw new UnsatisfiedLinkError(describe(what));
    }

    private static String describe(String what) {
        return what + " is not supported in a jkiln executable yet";
    }
}
