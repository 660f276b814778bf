package jkiln.link;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.List;
import java.util.Objects;

/**
 * Makes proxies whose methods are call sites. A call goes straight to its site's target, with no handler, boxes or
 * argument array, and leaves no frame in stack traces. Exceptions pass through as they are.
 *
 * {@snippet :
 * static final ProxyFactory<Store> FORWARDING = ProxyFactory.of(
 *         MethodHandles.lookup(), Store.class, List.of(Store.class), method -> method.builder().drop(0, 1).delegate());
 *
 * Store proxy = FORWARDING.newProxy(realStore);
 * }
 *
 * Keep a factory in a {@code static final} field, where jkiln can link it while it builds.
 *
 * @param <T> the interface
 */
public final class ProxyFactory<T> {
    private final MethodHandle constructor;
    /** Of the type {@code (Object[])Object}. */
    private final MethodHandle spreader;

    private ProxyFactory(MethodHandle constructor) {
        this.constructor = constructor;
        spreader = constructor.asType(constructor.type().generic()).asSpreader(Object[].class, constructor.type().parameterCount());
    }

    /**
     * {@return a factory with a proxy class of its own}
     *
     * @param lookup has full privilege access; the proxy class joins its package, so the interface need not be public
     * @param type the interface
     * @param fields the types of the values that each proxy holds
     * @param linker decides what the methods do
     * @throws IllegalArgumentException if the lookup cannot implement the interface, or a field is {@code void}
     */
    public static <T> ProxyFactory<T> of(Lookup lookup, Class<T> type, List<Class<?>> fields, ProxyLinker linker) {
        Objects.requireNonNull(linker, "linker");
        if (!type.isInterface() || type.isSealed() || type.isHidden()) {
            throw new IllegalArgumentException(type.getName() + " is not an interface that a proxy can implement");
        }
        if (!lookup.hasFullPrivilegeAccess()) {
            throw new IllegalArgumentException(lookup + " lacks full privilege access; pass MethodHandles.lookup()");
        }
        try {
            lookup.accessClass(type);
        } catch (IllegalAccessException e) {
            throw new IllegalArgumentException(lookup + " cannot access " + type.getName() + "; pass a lookup of its package", e);
        }
        return new ProxyFactory<>(new ProxyClass(lookup, MethodType.methodType(type, fields), linker).constructor());
    }

    /** {@return a handle from the fields' values to a new proxy} */
    public MethodHandle constructor() {
        return constructor;
    }

    /**
     * {@return a new proxy}
     *
     * @param fields a value for each
     * @throws IllegalArgumentException if there are too many or too few
     * @throws ClassCastException if one is of the wrong type
     */
    @SuppressWarnings("unchecked")
    public T newProxy(Object... fields) {
        try {
            return (T) spreader.invokeExact(fields);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new UndeclaredThrowableException(e);
        }
    }
}
