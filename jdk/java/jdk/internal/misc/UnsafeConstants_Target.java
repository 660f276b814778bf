package jdk.internal.misc;

import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The JVM overwrites these once the class is initialized. */
@Patch
final class UnsafeConstants_Target {
    @Alias static int ADDRESS_SIZE0;
    @Alias static boolean UNALIGNED_ACCESS;

    @Replace("<clinit>")
    static void initialize() {
        ADDRESS_SIZE0 = 8;
        UNALIGNED_ACCESS = true;
    }
}
