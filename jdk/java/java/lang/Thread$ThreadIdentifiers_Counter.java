package java.lang;

import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.RunTimeState;

/** The original counts at an address inside HotSpot. */
@Patch
final class Thread$ThreadIdentifiers_Counter {
    @RunTimeState private static long issued;

    @Replace("<clinit>")
    private static void initialize() {}

    @Replace
    static synchronized long next() {
        return Thread.PRIMORDIAL_TID + ++issued;
    }
}
