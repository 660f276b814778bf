package jkiln.vm;

/**
 * The runtime's loops for digests, ciphers and checksums, in place of HotSpot's intrinsics. They check nothing, and
 * places are named as {@link Vectors} names them.
 */
@Internal
public final class Crypto {
    public static final int AES_BLOCK = 16;

    private Crypto() {}

    /** Whether AES and GHASH can work on such a range. If not, the JDK's code runs, and throws as it should. */
    public static boolean suitsAes(byte[] array, int start, int count) {
        return Vectors.suits(array.length, start, count) && hasAes();
    }

    private static native boolean hasAes();

    /** With a chain, which it updates, in CBC mode. */
    public static native void encryptBlocks(
            int[] keys, byte[] source, long from, byte[] target, long to, int blocks, byte[] chain);

    public static native void decryptBlocks(
            int[] keys, byte[] source, long from, byte[] target, long to, int blocks, byte[] chain);

    public static native void cryptWithCounter(
            int[] keys, byte[] source, long from, byte[] target, long to, int blocks, byte[] counter);

    public static native void ghash(long[] hash, long[] key, byte[] data, long from, int blocks);

    public static native void md5(int[] hash, byte[] data, long from, int blocks);

    public static native void sha1(int[] hash, byte[] data, long from, int blocks);

    public static native void sha256(int[] hash, byte[] data, long from, int blocks);

    public static native void sha512(long[] hash, byte[] data, long from, int blocks);

    /** Fills the stream, unless the block counter would run out. */
    public static native boolean chaCha20(int[] start, byte[] stream);

    /** Of the storage for the three methods below. */
    public static native int poly1305Size();

    public static native void startPoly1305(byte[] storage, byte[] key);

    /** The size is that of whole blocks. */
    public static native void updatePoly1305(byte[] storage, byte[] data, long from, int size);

    public static native void finishPoly1305(byte[] storage, byte[] rest, int size, byte[] tag);

    public static native int crc32c(int inverted, Object data, long from, int size);
}
