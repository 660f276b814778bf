package java.lang;

import jkiln.vm.IdentityHash;
import jkiln.vm.Monitors;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Unchecked;

/** The native methods that use an object's status word, in Java. */
@Patch
class Object_Monitor {
    @Replace("hashCode")
    public int identityHash() {
        return IdentityHash.of(this);
    }

    @Replace("notify")
    @Unchecked
    public final void notifyOne() {
        Monitors.notify(this, false);
    }

    @Replace("notifyAll")
    @Unchecked
    public final void notifyEvery() {
        Monitors.notify(this, true);
    }

    @Replace
    private void wait0(long millis) throws InterruptedException {
        Monitors.await(this, millis);
    }
}
