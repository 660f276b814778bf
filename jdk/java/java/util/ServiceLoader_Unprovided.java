package java.util;

import jkiln.data.Features;
import jkiln.vm.Build;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The JDK asks for many services that nobody provides, which should not bring in the means to load providers. */
@Patch
final class ServiceLoader_Unprovided {
    @Replace
    Iterator<?> newLookupIterator() {
        return Build.isBuildTime() || Features.services ? search() : Collections.emptyIterator();
    }

    @Original("newLookupIterator")
    native Iterator<?> search();
}
