package java.util.zip;

import jkiln.vm.Crypto;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** Uses the processor's instruction for this checksum. */
@Patch
final class CRC32C_Instructions {
    @Replace
    private static int updateBytes(int crc, byte[] data, int from, int end) {
        return Vectors.suits(data.length, from, end - from)
                ? Crypto.crc32c(crc, data, Vectors.byteAt(from), end - from)
                : updateByTables(crc, data, from, end);
    }

    @Original("updateBytes")
    private static native int updateByTables(int crc, byte[] data, int from, int end);

    @Replace
    private static int updateDirectByteBuffer(int crc, long address, int from, int end) {
        return from < end ? Crypto.crc32c(crc, null, address + from, end - from) : crc;
    }
}
