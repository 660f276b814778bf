package java.util;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The switch that the JDK's developers use to find boxing would put a logger behind every primitive stream. */
@Patch
final class Tripwire_Off {
    @Replace("<clinit>")
    static void leaveOff() {}
}
