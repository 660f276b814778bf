package java.util.zip;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Gives the runtime one way to deflate: each buffer is an array and an index, or null and an address. */
@Patch
final class Deflater_Natives {
    @Replace
    long deflateBytesBytes(
            long stream, byte[] in, int from, int inCount, byte[] out, int to, int outCount, int flush, int change) {
        return deflateStep(stream, in, from, inCount, out, to, outCount, flush, change);
    }

    @Replace
    long deflateBytesBuffer(
            long stream, byte[] in, int from, int inCount, long to, int outCount, int flush, int change) {
        return deflateStep(stream, in, from, inCount, null, to, outCount, flush, change);
    }

    @Replace
    long deflateBufferBytes(
            long stream, long from, int inCount, byte[] out, int to, int outCount, int flush, int change) {
        return deflateStep(stream, null, from, inCount, out, to, outCount, flush, change);
    }

    @Replace
    long deflateBufferBuffer(long stream, long from, int inCount, long to, int outCount, int flush, int change) {
        return deflateStep(stream, null, from, inCount, null, to, outCount, flush, change);
    }

    private static native long deflateStep(
            long stream, byte[] in, long from, int inCount, byte[] out, long to, int outCount, int flush, int change);
}
