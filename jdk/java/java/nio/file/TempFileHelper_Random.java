package java.nio.file;

import java.security.SecureRandom;
import jkiln.vm.Alias;
import jkiln.vm.KernelRandom;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.RunProperties;

/** Names temporary files without the security providers. */
@Patch
final class TempFileHelper_Random {
    @Alias static Path tmpdir;
    @Alias static boolean isPosix;
    @Alias static SecureRandom random;

    @Replace("<clinit>")
    static void initialize() {
        tmpdir = Path.of(RunProperties.get("java.io.tmpdir"));
        isPosix = true;
        random = new KernelRandom();
    }
}
