package java.lang;

import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.RunTimeState;

/** The original finds its counter by reflection. */
@Patch
final class Thread$ThreadNumbering_Counter {
    @Alias @RunTimeState private static volatile int next;

    @Replace("<clinit>")
    private static void initialize() {}

    @Replace
    static synchronized int next() {
        return next++;
    }
}
