package java.util.concurrent;

import jkiln.vm.Build;

/** Makes the common pool on first use, from the properties and the processors of the run. */
final class CommonPool {
    static final ForkJoinPool INSTANCE;

    static {
        Build.requireRunTime();
        INSTANCE = (ForkJoinPool) (Object) new ForkJoinPool_Common((byte) 0);
    }

    private CommonPool() {}
}
