package jkiln.link;

import java.lang.constant.ClassDesc;
import java.lang.constant.Constable;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;

/**
 * Derives an {@link OnlineBootstrap} from its twin, so that the logic is written once.
 *
 * {@snippet :
 * @OnlineBootstrap
 * public static CallSite greet(Lookup caller, String name, MethodType type, Object... arguments) throws Throwable {
 *     return Bootstraps.callSite(Greetings::greet, caller, name, type, arguments);
 * }
 *
 * @OfflineBootstrap
 * static Linkage greet(ClassDesc caller, String name, MethodTypeDesc type, ConstantDesc... arguments) {
 *     return Linkage.target(CONCAT, "Hello from " + name + ", ");
 * }
 * }
 */
public final class Bootstraps {
    private Bootstraps() {}

    /** The twin of a bootstrap method for {@code invokedynamic}. */
    @FunctionalInterface
    public interface CallSiteTwin {
        Linkage link(ClassDesc caller, String name, MethodTypeDesc type, ConstantDesc... arguments);
    }

    /** The twin of a bootstrap method for a dynamic constant. */
    @FunctionalInterface
    public interface ConstantTwin {
        Linkage link(ClassDesc caller, String name, ClassDesc type, ConstantDesc... arguments);
    }

    /**
     * {@return the call site that the twin describes}
     *
     * @throws IllegalArgumentException if an argument has no descriptor
     */
    public static CallSite callSite(CallSiteTwin twin, Lookup caller, String name, MethodType type, Object... arguments)
            throws Throwable {
        Linkage linkage = twin.link(describeCaller(caller), name, (MethodTypeDesc) describe(type), describeAll(arguments));
        return new ConstantCallSite(Plan.of(caller, linkage).target(type));
    }

    /**
     * {@return the constant that the twin describes}
     *
     * @throws IllegalArgumentException if an argument has no descriptor
     */
    public static Object constant(ConstantTwin twin, Lookup caller, String name, Class<?> type, Object... arguments)
            throws Throwable {
        Linkage linkage = twin.link(describeCaller(caller), name, (ClassDesc) describe(type), describeAll(arguments));
        return Plan.of(caller, linkage).value(type);
    }

    /** A hidden class goes by the name in its class file. */
    static ClassDesc describeCaller(Lookup caller) {
        String name = caller.lookupClass().getName();
        return ClassDesc.of(caller.lookupClass().isHidden() ? name.substring(0, name.indexOf('/')) : name);
    }

    private static ConstantDesc[] describeAll(Object[] arguments) {
        ConstantDesc[] descriptors = new ConstantDesc[arguments.length];
        for (int i = 0; i < arguments.length; i++) {
            descriptors[i] = describe(arguments[i]);
        }
        return descriptors;
    }

    private static ConstantDesc describe(Object value) {
        if (value == null) {
            return ConstantDescs.NULL;
        }
        ConstantDesc descriptor = value instanceof Constable constable ? constable.describeConstable().orElse(null) : null;
        if (descriptor == null) {
            throw new IllegalArgumentException("an offline bootstrap cannot be given " + value + ", which has no descriptor");
        }
        return descriptor;
    }
}
