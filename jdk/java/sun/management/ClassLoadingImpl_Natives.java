package sun.management;

import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.RunTimeState;

/** No class is ever loaded, so there is nothing to be verbose about. */
@Patch
final class ClassLoadingImpl_Natives {
    @RunTimeState static boolean isVerbose;

    @Replace
    static void setVerboseClass(boolean value) {
        isVerbose = value;
    }
}
