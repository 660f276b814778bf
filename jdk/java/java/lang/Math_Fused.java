package java.lang;

import jkiln.vm.Build;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The JDK's own code computes with {@code BigDecimal}. The code generator knows these natives as one instruction. */
@Patch
final class Math_Fused {
    @Replace
    static double fma(double x, double y, double addend) {
        return Build.isBuildTime() ? fuseInJava(x, y, addend) : fuseDoubles(x, y, addend);
    }

    @Original("fma")
    private static native double fuseInJava(double x, double y, double addend);

    private static native double fuseDoubles(double x, double y, double addend);

    @Replace
    static float fma(float x, float y, float addend) {
        return Build.isBuildTime() ? fuseInJava(x, y, addend) : fuseFloats(x, y, addend);
    }

    @Original("fma")
    private static native float fuseInJava(float x, float y, float addend);

    private static native float fuseFloats(float x, float y, float addend);
}
