package jdk.internal.misc;

import jkiln.vm.Parking;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Parking, in Java. */
@Patch
final class Unsafe_Parking {
    @Replace
    public void park(boolean isAbsolute, long time) {
        Parking.park(isAbsolute, time);
    }

    @Replace
    public void unpark(Object thread) {
        Parking.unpark(thread);
    }
}
