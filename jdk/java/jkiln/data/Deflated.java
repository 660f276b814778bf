package jkiln.data;

/** Bytes that the executable holds compressed. The builder makes these in place of arrays, where that pays. */
public final class Deflated {
    private byte[] compressed;
    private int length;

    private Deflated() {}

    /** {@code stored} is an array or one of these. Nobody may change the result. */
    public static byte[] expand(Object stored) {
        if (stored instanceof Deflated deflated) {
            byte[] bytes = new byte[deflated.length];
            Inflation.expand(deflated.compressed, 0, deflated.compressed.length, bytes);
            return bytes;
        }
        return (byte[]) stored;
    }

    public static int length(Object stored) {
        return stored instanceof Deflated deflated ? deflated.length : ((byte[]) stored).length;
    }
}
