package jkiln.management;

import com.sun.management.internal.HotSpotThreadImpl_Access;
import sun.management.ManagementFactoryHelper_Access;

/** Holds the one bean for threads, however the program comes by it. */
public final class SharedThreadBean {
    public static final Object INSTANCE = new HotSpotThreadImpl_Access(ManagementFactoryHelper_Access.getVMManagement());

    private SharedThreadBean() {}
}
