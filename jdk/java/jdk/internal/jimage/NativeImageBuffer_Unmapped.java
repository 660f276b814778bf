package jdk.internal.jimage;

import java.nio.ByteBuffer;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** No JVM has mapped a JDK's modules, so the reader maps them itself. */
@Patch
final class NativeImageBuffer_Unmapped {
    @Replace("<clinit>")
    static void initialize() {}

    @Replace
    static ByteBuffer getNativeMap(String path) {
        return null;
    }
}
