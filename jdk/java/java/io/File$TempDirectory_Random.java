package java.io;

import java.security.SecureRandom;
import jkiln.vm.Alias;
import jkiln.vm.KernelRandom;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.RunProperties;

/** Names temporary files without the security providers. */
@Patch
final class File$TempDirectory_Random {
    @Alias static File TMPDIR;
    @Alias static SecureRandom RANDOM;

    @Replace("<clinit>")
    static void initialize() {
        TMPDIR = new File(RunProperties.get("java.io.tmpdir"));
        RANDOM = new KernelRandom();
    }
}
