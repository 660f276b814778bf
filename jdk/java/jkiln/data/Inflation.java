package jkiln.data;

/** Expands deflated data in one step, without the cleaner that an {@code Inflater} brings. */
final class Inflation {
    private Inflation() {}

    /** The result must fill {@code into} exactly. */
    static native void expand(byte[] from, int offset, int count, byte[] into);
}
