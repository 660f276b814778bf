package jdk.internal.misc;

import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Traces;

/** Deserialization finds its classes through the loader of its caller. */
@Patch
final class VM_Loader {
    @Replace
    private static ClassLoader latestUserDefinedLoader0() {
        return Traces.latestUserLoader();
    }
}
