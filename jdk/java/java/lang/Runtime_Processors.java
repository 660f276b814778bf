package java.lang;

import jkiln.vm.Patch;
import jkiln.vm.Platform;
import jkiln.vm.Replace;

/** The processor count is that of the run. */
@Patch
final class Runtime_Processors {
    @Replace
    public int availableProcessors() {
        return Platform.processors();
    }
}
