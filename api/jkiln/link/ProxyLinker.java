package jkiln.link;

import java.lang.invoke.CallSite;
import java.lang.reflect.Method;

/** Decides what the methods of a {@link ProxyFactory}'s proxies do. */
@FunctionalInterface
public interface ProxyLinker {
    /**
     * Is asked once for each method, no later than its first call. If it throws, every call of that method throws a
     * {@link BootstrapMethodError}.
     *
     * @return a site of the type {@link ProxyMethod#type}, whose target the calls go to
     */
    CallSite link(ProxyMethod method) throws ReflectiveOperationException;

    /**
     * Whether to link a method that has code already, or else to leave it as it is. The factory asks when it is made.
     *
     * @param method a default method, or {@code equals}, {@code hashCode} or {@code toString} of {@code Object}
     */
    default boolean overrides(Method method) {
        return false;
    }
}
