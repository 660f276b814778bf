package jkiln.vm;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.invoke.WrongMethodTypeException;

/** The part of linking that is left for the run: chiefly, throwing the errors that the builder found. */
@Internal
public final class Linkage {
    private Linkage() {}

    public static void throwAbstractMethodError(String message) {
        throw new AbstractMethodError(message);
    }

    public static void throwBootstrapMethodError(String message) {
        throw new BootstrapMethodError(message);
    }

    public static void throwClassCircularityError(String message) {
        throw new ClassCircularityError(message);
    }

    public static void throwClassFormatError(String message) {
        throw new ClassFormatError(message);
    }

    public static void throwIllegalAccessError(String message) {
        throw new IllegalAccessError(message);
    }

    public static void throwIncompatibleClassChangeError(String message) {
        throw new IncompatibleClassChangeError(message);
    }

    public static void throwInstantiationError(String message) {
        throw new InstantiationError(message);
    }

    public static void throwLinkageError(String message) {
        throw new LinkageError(message);
    }

    public static void throwNoSuchFieldError(String message) {
        throw new NoSuchFieldError(message);
    }

    public static void throwNoSuchMethodError(String message) {
        throw new NoSuchMethodError(message);
    }

    public static void throwUnsatisfiedLinkError(String message) {
        throw new UnsatisfiedLinkError(message);
    }

    public static void throwUnsupportedClassVersionError(String message) {
        throw new UnsupportedClassVersionError(message);
    }

    public static void throwVerifyError(String message) {
        throw new VerifyError(message);
    }

    /** The message is the internal name of a class, unless the class was found but is unusable. */
    public static void throwNoClassDefFoundError(String message) {
        NoClassDefFoundError error = new NoClassDefFoundError(message);
        if (message.indexOf(' ') < 0) {
            error.initCause(new ClassNotFoundException(message.replace('/', '.')));
        }
        throw error;
    }

    public static void throwNotDefined(Object receiver, String method) {
        throw new AbstractMethodError("Receiver class " + receiver.getClass().getName()
                + " does not define or inherit an implementation of the resolved method " + method + ".");
    }

    public static void throwNotImplemented(Object receiver, String interfaceName) {
        throw new IncompatibleClassChangeError("Class " + receiver.getClass().getName()
                + " does not implement the requested interface " + interfaceName);
    }

    public static void throwAgain(Error error) {
        throw error;
    }

    public static MethodHandle targetOf(CallSite site) {
        return site.getTarget();
    }

    public static CallSite checkCallSite(CallSite site, MethodType type) {
        if (site != null && site.getTarget().type() == type) {
            return site;
        }
        throw new BootstrapMethodError("CallSite bootstrap method initialization exception", site == null
                ? new ClassCastException("CallSite bootstrap method failed to produce an instance of CallSite")
                : new WrongMethodTypeException(site.getTarget() + " should be of type " + type));
    }

    public static Error bootstrapFailure(Throwable cause) {
        return cause instanceof Error error
                ? error
                : new BootstrapMethodError("bootstrap method initialization exception", cause);
    }
}
