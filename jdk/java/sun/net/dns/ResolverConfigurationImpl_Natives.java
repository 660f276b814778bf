package sun.net.dns;

import jkiln.net.HostNames;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The domain to search if {@code resolv.conf} names none. */
@Patch
final class ResolverConfigurationImpl_Natives {
    @Replace
    static String fallbackDomain0() {
        String host = HostNames.local();
        int dot = host.indexOf('.');
        return dot < 0 ? null : host.substring(dot + 1);
    }
}
