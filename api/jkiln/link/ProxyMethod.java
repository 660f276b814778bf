package jkiln.link;

import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;

/**
 * A method for a {@link ProxyLinker} to link.
 *
 * @param method as the interface, or {@code Object}, declares it
 * @param type that of its call site: the proxy, the proxy's fields, and then the method's own parameters
 * @param lookup the one that the factory was given
 */
public record ProxyMethod(Method method, MethodType type, Lookup lookup) {
    /** {@return a builder whose current arguments are those of the call site} */
    public CallSiteBuilder builder() {
        return new CallSiteBuilder(this);
    }
}
