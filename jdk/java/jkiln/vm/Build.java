package jkiln.vm;

/** Operations that the builder implements. */
public final class Build {
    private Build() {}

    /** True while the builder evaluates the caller. In the executable it is false, and folded away. */
    public static native boolean isBuildTime();

    /** True only while the builder boots the JDK, and folded away likewise. */
    public static native boolean isBooting();

    /** Makes the initializer that the builder is evaluating run at run time. It does nothing in the executable. */
    public static native void requireRunTime();

    /** The value of {@code java.class.path}. */
    public static native String classPath();

    /** The main thread, made at build time. */
    public static native Thread mainThread();

    /** Initializes the main class and calls its main method, as the launcher would. */
    public static native void callMain(String[] arguments) throws Throwable;

    /** A new array of the same class as {@code array}. */
    public static native <T> T newArrayLike(T array, int length);

    /** A shallow copy. */
    public static native Object copy(Object object);

    /** The length of an array of any class. */
    public static native int length(Object array);

    /** Promises that nobody changes the array's elements, so that any initializer may read them at build time. */
    public static native Object[] settle(Object[] array);

    /** Throws any exception, checked or not. */
    public static native RuntimeException raise(Throwable exception);
}
