package jkiln.link;

import java.lang.invoke.CallSite;
import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Patch;

/** Only the one call site that a link belongs to ever fills it. */
@Patch
final class ProxyClass$Link_Caches {
    @Alias @Benign CallSite site;
}
