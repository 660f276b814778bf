package java.util.zip;

import jkiln.vm.Alias;
import jkiln.vm.Internal;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Gives the runtime one way to inflate: each buffer is an array and an index, or null and an address. */
@Patch
final class Inflater_Natives {
    private static final int COUNT_BITS = 31;
    /** A stream that has both finished and needs a dictionary. */
    private static final long CORRUPT = 3L << 2 * COUNT_BITS;

    @Alias int inputConsumed;
    @Alias int outputConsumed;

    @Replace
    long inflateBytesBytes(long stream, byte[] in, int from, int inCount, byte[] out, int to, int outCount)
            throws DataFormatException {
        return checked(stream, inflateStep(stream, in, from, inCount, out, to, outCount));
    }

    @Replace
    long inflateBytesBuffer(long stream, byte[] in, int from, int inCount, long to, int outCount)
            throws DataFormatException {
        return checked(stream, inflateStep(stream, in, from, inCount, null, to, outCount));
    }

    @Replace
    long inflateBufferBytes(long stream, long from, int inCount, byte[] out, int to, int outCount)
            throws DataFormatException {
        return checked(stream, inflateStep(stream, null, from, inCount, out, to, outCount));
    }

    @Replace
    long inflateBufferBuffer(long stream, long from, int inCount, long to, int outCount) throws DataFormatException {
        return checked(stream, inflateStep(stream, null, from, inCount, null, to, outCount));
    }

    @Internal
    private long checked(long stream, long result) throws DataFormatException {
        if ((result & CORRUPT) != CORRUPT) {
            return result;
        }
        inputConsumed = (int) result & Integer.MAX_VALUE;
        outputConsumed = (int) (result >>> COUNT_BITS) & Integer.MAX_VALUE;
        throw new DataFormatException(describeCorruption(stream));
    }

    private static native long inflateStep(
            long stream, byte[] in, long from, int inCount, byte[] out, long to, int outCount);

    private static native String describeCorruption(long stream);
}
