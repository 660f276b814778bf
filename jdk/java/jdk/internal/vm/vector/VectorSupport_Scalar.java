package jdk.internal.vm.vector;

import jkiln.vm.Patch;
import jkiln.vm.Replace;
import sun.invoke.util.Wrapper;

/** The Vector API runs on the JDK's Java code for each lane. */
@Patch
final class VectorSupport_Scalar {
    private static final int PREFERRED_BITS = 256;

    @Replace
    private static int registerNatives() {
        return 0;
    }

    @Replace
    public static String getCPUFeatures() {
        return "";
    }

    @Replace
    public static int getMaxLaneCount(Class<?> element) {
        return element.isPrimitive() ? PREFERRED_BITS / Wrapper.forPrimitiveType(element).bitWidth() : -1;
    }
}
