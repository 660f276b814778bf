package java.lang.ref;

import jdk.internal.access.SharedSecrets;
import jkiln.vm.Alias;
import jkiln.vm.Build;
import jkiln.vm.Internal;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.RunTimeState;

/** Only a program with finalizers has their code, and their thread starts with the first one that is due. */
@Patch
public final class Finalizer_Lazy {
    @Alias private static ReferenceQueue<Object> queue;

    @RunTimeState private static boolean isUsed;

    private Finalizer_Lazy() {}

    /** The frontend has the constructors of each class with a finalizer call this. */
    @Internal
    public static void track(Object object) {
        Build.requireRunTime();
        if (!isUsed) {
            synchronized (queue) {
                if (!isUsed) {
                    ((ReferenceQueue_Consumer) (Object) queue).startConsumer = new FinalizerStart();
                    isUsed = true;
                }
            }
        }
        Finalizer.register(object);
    }

    /** A clone has had no constructor, but its original has. */
    @Internal
    public static void trackClone(Object copy) {
        if (isUsed && hasFinalizer(copy.getClass())) {
            Finalizer.register(copy);
        }
    }

    /** Deserialization runs only the constructor of a superclass, which may know of no finalizer. */
    @Internal
    public static void trackDeserialized(Object object, Class<?> constructed) {
        if (hasFinalizer(object.getClass()) && !hasFinalizer(constructed)) {
            track(object);
        }
    }

    private static boolean hasFinalizer(Class<?> type) {
        return ((Class_Finalization) (Object) type).hasFinalizer;
    }

    @Replace
    private static boolean isFinalizationEnabled() {
        return true;
    }

    @Replace
    private static void reportComplete(Object object) {}

    @Replace
    static void startFinalizerThread(ThreadGroup group) {}

    @Original("startFinalizerThread")
    static native void startThread(ThreadGroup group);

    /** Also runs those that a collection has just found, and that are not in the queue yet. */
    @Replace
    static void runFinalization() {
        if (isUsed) {
            try {
                while (SharedSecrets.getJavaLangRefAccess().waitForReferenceProcessing()) {}
            } catch (InterruptedException interrupt) {
                Thread.currentThread().interrupt();
            }
            runQueued();
        }
    }

    @Original("runFinalization")
    private static native void runQueued();
}
