package sun.management;

import java.lang.management.MemoryUsage_Access;
import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Lets the support report a threshold. */
@Patch
public final class Sensor_Access {
    @Alias
    public native boolean isOn();

    @Alias
    public native void trigger(int count, MemoryUsage_Access usage);

    @Alias
    public native void clear();

    private Sensor_Access() {}
}
