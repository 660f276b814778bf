package java.lang;

import java.lang.ref.FinalizerStart;
import jkiln.vm.Internal;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.ReferenceHandler;
import jkiln.vm.Replace;
import jkiln.vm.Threads;

/** A program that looks into the system's group finds the threads of references there, although they start on demand. */
@Patch
final class ThreadGroup_Services {
    private void showServices() {
        if ((Object) this == Threads.systemGroup()) {
            ReferenceHandler.prepare();
            new FinalizerStart().run();
        }
    }

    @Replace
    public int activeCount() {
        showServices();
        return countThreads();
    }

    @Original("activeCount")
    @Internal
    private native int countThreads();

    @Replace
    public int enumerate(Thread[] into, boolean recurse) {
        showServices();
        return listThreads(into, recurse);
    }

    @Original("enumerate")
    @Internal
    private native int listThreads(Thread[] into, boolean recurse);
}
