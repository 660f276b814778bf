package jkiln.vm;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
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

    /** How linking a call site or a constant has ended, for good. */
    @Internal
    public static final class Outcome {
        private final Object value;
        private final LinkageError error;

        private Outcome(Object value, LinkageError error) {
            this.value = value;
            this.error = error;
        }

        public Object get() {
            if (error != null) {
                throw error;
            }
            return value;
        }
    }

    public static Outcome linked(Object value) {
        return new Outcome(value, null);
    }

    /** Any other error, such as a stack overflow, is thrown at once, and the next use tries again. */
    public static Outcome failed(Throwable cause) {
        if (cause instanceof LinkageError error) {
            return new Outcome(null, error);
        }
        if (cause instanceof Error error) {
            throw error;
        }
        return new Outcome(null, new BootstrapMethodError("bootstrap method initialization exception", cause));
    }

    /** Checks what a bootstrap method has returned, and gives the handle that its instruction calls. */
    public static MethodHandle invokerOf(CallSite site, MethodType type) {
        if (site != null && site.type() == type) {
            return site.dynamicInvoker();
        }
        throw new BootstrapMethodError("CallSite bootstrap method initialization exception", site == null
                ? new ClassCastException("CallSite bootstrap method failed to produce an instance of CallSite")
                : new WrongMethodTypeException(site.getTarget() + " should be of type " + type));
    }

    public static boolean describes(SerializedLambda lambda, String interfaceName, String method, String descriptor) {
        return lambda.getImplMethodName().equals(method)
                && lambda.getImplMethodSignature().equals(descriptor)
                && lambda.getFunctionalInterfaceClass().equals(interfaceName);
    }

    public static void throwUnknownLambda() {
        throw new IllegalArgumentException("Illegal lambda deserialization");
    }
}
