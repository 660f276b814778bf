package java.lang;

import jkiln.vm.Alias;
import jkiln.vm.Computed;
import jkiln.vm.Internal;
import jkiln.vm.Invoker;
import jkiln.vm.LeftOut;
import jkiln.vm.Patch;

/** The state of a class's initialization, which the JVM keeps outside the heap. */
@Patch
public final class Class_Initialization {
    public volatile boolean initialized;
    public Thread initializingThread;
    public Throwable initializationFailure;
    @Computed private Invoker initializer;

    private Class_Initialization() {}

    @Alias
    public native String getName();

    /** Where the class is a constant, the builder makes this an ordinary initialization check. */
    @Internal
    public void initialize() {
        if (initialized) {
            return;
        }
        if (initializer == null) {
            throw LeftOut.initializer(getName());
        }
        initializer.run();
    }

    public boolean isInitialized() {
        return initialized;
    }
}
