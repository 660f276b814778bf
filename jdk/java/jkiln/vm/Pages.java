package jkiln.vm;

/** The system's pages, whose size is not known until the program runs. */
public final class Pages {
    private Pages() {}

    public static native int size();
}
