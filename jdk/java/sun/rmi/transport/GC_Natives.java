package sun.rmi.transport;

import java.lang.ref.WeakReference;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** RMI asks for a collection when there has been none for a while. */
@Patch
final class GC_Natives {
    private static WeakReference<Object> sentinel;
    private static long lastSeen;

    @Replace
    static synchronized long maxObjectInspectionAge() {
        long now = System.nanoTime();
        if (sentinel == null || sentinel.refersTo(null)) {
            sentinel = new WeakReference<>(new Object());
            lastSeen = now;
        }
        return (now - lastSeen) / 1_000_000;
    }
}
