package java.lang.ref;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The collector stops the world, so a referent needs no barrier. */
@Patch
final class PhantomReference_Collector {
    @Replace
    private boolean refersTo0(Object object) {
        return ((Reference_Collector) (Object) this).referent == object;
    }

    @Replace
    private void clear0() {
        ((Reference_Collector) (Object) this).referent = null;
    }
}
