package jdk.internal.perf;

import jkiln.vm.Benign;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** No tool can attach to read the counters. */
@Patch
@Benign
final class PerfCounter_Image {
    @Replace("<clinit>")
    static void initialize() {}

    @Replace("<init>")
    private void construct(String name, int type) {}

    @Replace
    long get() {
        return 0;
    }

    @Replace
    void set(long value) {}

    @Replace
    void add(long value) {}
}
