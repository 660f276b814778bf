package jkiln.vm;

/**
 * Makes the exceptions of NIO's native methods. NIO installs its maker when it starts, so that an executable without
 * NIO does not contain that exception.
 */
@Internal
public abstract class UnixFailures {
    private static UnixFailures installed;

    protected UnixFailures() {}

    public static void install(UnixFailures maker) {
        installed = maker;
    }

    public static Throwable create(int errno) {
        return installed.make(errno);
    }

    protected abstract Throwable make(int errno);
}
