package sun.net.spi;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** As on a machine without GNOME's libraries, which the JDK would ask for the desktop's proxies. */
@Patch
final class DefaultProxySelector_Natives {
    @Replace
    private static boolean init() {
        return false;
    }
}
