package jdk.internal.reflect;

import jkiln.vm.AnnotationConstants;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Only annotations use a class's pool, and in an executable they all share one. */
@Patch
final class ConstantPool_Annotations {
    @Replace
    String getUTF8At(int index) {
        return AnnotationConstants.text(index);
    }

    @Replace
    int getIntAt(int index) {
        return (int) AnnotationConstants.bits(index);
    }

    @Replace
    long getLongAt(int index) {
        return AnnotationConstants.bits(index);
    }

    @Replace
    float getFloatAt(int index) {
        return Float.intBitsToFloat(getIntAt(index));
    }

    @Replace
    double getDoubleAt(int index) {
        return Double.longBitsToDouble(getLongAt(index));
    }
}
