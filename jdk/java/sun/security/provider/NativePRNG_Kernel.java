package sun.security.provider;

import java.net.URL;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Seeds always come from the kernel. Parsing the URL of another source would bring in every protocol. */
@Patch
final class NativePRNG_Kernel {
    @Replace
    static URL getEgdUrl() {
        return null;
    }
}
