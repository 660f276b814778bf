package jdk.internal.misc;

import jkiln.vm.Pages;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** On Arm, the kernel chooses the size of a page. */
@Patch
final class Unsafe_Pages {
    @Replace
    public int pageSize() {
        return Pages.size();
    }
}
