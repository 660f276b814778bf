package jdk.internal.misc;

import jkiln.management.Probes;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The system's load, for the management beans. */
@Patch
final class Unsafe_Load {
    @Replace
    private int getLoadAverage0(double[] averages, int count) {
        for (int index = 0; index < count; index++) {
            averages[index] = Probes.loadAverage(index);
            if (averages[index] < 0) {
                return -1;
            }
        }
        return count;
    }
}
