package jdk.internal.vm;

import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** A monitor that a frame has entered. */
@Patch
final class ThreadSnapshot$ThreadLock_Natives {
    @Alias int depth;
    @Alias Object obj;

    @Alias
    ThreadSnapshot$ThreadLock_Natives() {}
}
