package java.util;

import jkiln.vm.Alias;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Vectors;

/** Has the runtime sort the parts of an array that do not consist of a few sorted runs. */
@Patch
final class DualPivotQuicksort_Vectors {
    /** The runtime sorts a copy, and no collection can start meanwhile. The JDK's code splits longer ranges. */
    private static final int LONGEST = 1 << 20;

    private static boolean suits(DualPivotQuicksort$Sorter_Name sorter, int capacity, int low, int high) {
        return sorter == null && high - low <= LONGEST && Vectors.suits(capacity, low, high - low);
    }

    @Replace
    static void sort(DualPivotQuicksort$Sorter_Name sorter, int[] array, int bits, int low, int high) {
        if (!suits(sorter, array.length, low, high)) {
            sortInJava(sorter, array, bits, low, high);
        } else if (!tryMergeRuns(null, array, low, high - low)) {
            Vectors.sortWords(array, Vectors.intAt(low), high - low, false);
        }
    }

    @Original("sort")
    static native void sortInJava(DualPivotQuicksort$Sorter_Name sorter, int[] array, int bits, int low, int high);

    @Alias
    static native boolean tryMergeRuns(DualPivotQuicksort$Sorter_Name sorter, int[] array, int low, int count);

    @Replace
    static void sort(DualPivotQuicksort$Sorter_Name sorter, float[] array, int bits, int low, int high) {
        if (!suits(sorter, array.length, low, high)) {
            sortInJava(sorter, array, bits, low, high);
        } else if (!tryMergeRuns(null, array, low, high - low)) {
            Vectors.sortWords(array, Vectors.intAt(low), high - low, true);
        }
    }

    @Original("sort")
    static native void sortInJava(DualPivotQuicksort$Sorter_Name sorter, float[] array, int bits, int low, int high);

    @Alias
    static native boolean tryMergeRuns(DualPivotQuicksort$Sorter_Name sorter, float[] array, int low, int count);

    @Replace
    static void sort(DualPivotQuicksort$Sorter_Name sorter, long[] array, int bits, int low, int high) {
        if (!suits(sorter, array.length, low, high)) {
            sortInJava(sorter, array, bits, low, high);
        } else if (!tryMergeRuns(null, array, low, high - low)) {
            Vectors.sortDoubleWords(array, Vectors.longAt(low), high - low, false);
        }
    }

    @Original("sort")
    static native void sortInJava(DualPivotQuicksort$Sorter_Name sorter, long[] array, int bits, int low, int high);

    @Alias
    static native boolean tryMergeRuns(DualPivotQuicksort$Sorter_Name sorter, long[] array, int low, int count);

    @Replace
    static void sort(DualPivotQuicksort$Sorter_Name sorter, double[] array, int bits, int low, int high) {
        if (!suits(sorter, array.length, low, high)) {
            sortInJava(sorter, array, bits, low, high);
        } else if (!tryMergeRuns(null, array, low, high - low)) {
            Vectors.sortDoubleWords(array, Vectors.longAt(low), high - low, true);
        }
    }

    @Original("sort")
    static native void sortInJava(DualPivotQuicksort$Sorter_Name sorter, double[] array, int bits, int low, int high);

    @Alias
    static native boolean tryMergeRuns(DualPivotQuicksort$Sorter_Name sorter, double[] array, int low, int count);
}
