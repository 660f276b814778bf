package java.lang.ref;

import jkiln.vm.Alias;
import jkiln.vm.Build;
import jkiln.vm.Patch;
import jkiln.vm.ReferenceHandler;
import jkiln.vm.Replace;

/** References, as this collector handles them. */
@Patch
public final class Reference_Collector {
    @Alias Object referent;
    @Alias volatile ReferenceQueue<?> queue;
    /** Not null tells the collector that the reference has a queue. */
    @Alias private Reference<?> discovered;

    private Reference_Collector() {}

    @Replace("<init>")
    void construct(Object target, ReferenceQueue<?> receiver) {
        referent = target;
        queue = receiver != null ? receiver : ReferenceQueue.NULL_QUEUE;
        // What exists at build time never dies.
        if (receiver != null && !Build.isBuildTime()) {
            ReferenceHandler.prepare();
            discovered = (Reference<?>) (Object) this;
        }
    }

    /** Enqueues a reference that the collector has cleared. */
    public static void deliver(Reference<?> reference) {
        Reference_Collector fields = (Reference_Collector) (Object) reference;
        ReferenceQueue_Consumer receiver = (ReferenceQueue_Consumer) (Object) fields.queue;
        fields.enqueueFromPending();
        if (receiver.startConsumer != null) {
            receiver.startConsumer.run();
            receiver.startConsumer = null;
        }
    }

    @Alias
    private native void enqueueFromPending();

    @Replace
    private boolean refersTo0(Object object) {
        return referent == object;
    }

    @Replace
    private void clear0() {
        referent = null;
    }

    @Replace
    static void startReferenceHandlerThread(ThreadGroup group) {}

    @Replace
    private static boolean waitForReferenceProcessing() throws InterruptedException {
        return ReferenceHandler.awaitProgress();
    }
}
