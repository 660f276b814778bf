package java.lang.ref;

import jkiln.vm.Patch;

/** Lets a queue's thread start with its first reference. */
@Patch
public final class ReferenceQueue_Consumer {
    public Runnable startConsumer;

    private ReferenceQueue_Consumer() {}
}
