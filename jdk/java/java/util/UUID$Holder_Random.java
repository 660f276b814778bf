package java.util;

import java.security.SecureRandom;
import jkiln.vm.Alias;
import jkiln.vm.KernelRandom;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Makes random UUIDs without the security providers. */
@Patch
final class UUID$Holder_Random {
    @Alias static SecureRandom numberGenerator;

    @Replace("<clinit>")
    static void initialize() {
        numberGenerator = new KernelRandom();
    }
}
