package sun.security.util;

import jkiln.data.SystemTrust;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The default trust store is the machine's. */
@Patch
final class FilePaths_System {
    @Replace
    static String cacerts() {
        return SystemTrust.keyStorePath();
    }
}
