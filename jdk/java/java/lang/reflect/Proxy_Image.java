package java.lang.reflect;

import jkiln.vm.Alias;
import jkiln.vm.Build;
import jkiln.vm.Internal;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The builder defines the proxy classes; see {@link ProxyPrototypes}. */
@Patch
final class Proxy_Image {
    @Alias InvocationHandler h;

    /** The original's caches are for generating classes. */
    @Replace("<clinit>")
    static void initialize() {}

    @Replace
    static Object invokeDefault(Object proxy, Method method, Object[] arguments, Class<?> caller) throws Throwable {
        if (!isProxyClass(proxy.getClass())) {
            throw new IllegalArgumentException("'proxy' is not a proxy instance");
        }
        if (!method.isDefault() || !method.getDeclaringClass().isInstance(proxy)) {
            throw new IllegalArgumentException("\"" + method + "\" is not a default method of the proxy");
        }
        if (caller != null) {
            method.checkAccess(caller, method.getDeclaringClass(), proxy.getClass(), method.getModifiers());
        }
        Object[] converted = jdk.internal.reflect.Conversions.arguments(arguments, method.getSharedParameterTypes());
        return ((Executable_Invoker) (Object) method).exactInvoker().invoke(proxy, converted);
    }

    @Replace
    static Object newProxyInstance(ClassLoader loader, Class<?>[] interfaces, InvocationHandler handler) {
        java.util.Objects.requireNonNull(handler);
        Proxy_Image proxy = (Proxy_Image) Build.copy(prototype(loader, interfaces));
        proxy.h = handler;
        return proxy;
    }

    @Replace
    static Class<?> getProxyClass(ClassLoader loader, Class<?>[] interfaces) {
        return prototype(loader, interfaces).getClass();
    }

    @Replace
    static boolean isProxyClass(Class<?> type) {
        return type.getSuperclass() == Proxy.class && type.isSynthetic();
    }

    private static Object prototype(ClassLoader loader, Class<?>[] interfaces) {
        for (Class<?> type : interfaces) {
            if (loader == null && type.isInterface() && type.getClassLoader() != null) {
                throw new IllegalArgumentException(type.getName().concat(" referenced from a method is not visible from class loader: null"));
            }
        }
        return ProxyPrototypes.of(Proxy.class, interfaces);
    }

    /** What a method of a proxy class calls, unless the handler has been specialized for it. */
    @Internal
    private Object forward(Method method, Class<?>[] declared, Object[] arguments) throws Throwable {
        try {
            return h.invoke(this, method, arguments);
        } catch (Throwable failure) {
            throw permitted(failure, declared);
        }
    }

    @Internal
    private static Throwable permitted(Throwable failure, Class<?>[] declared) {
        boolean isPermitted = failure instanceof RuntimeException || failure instanceof Error;
        for (Class<?> type : declared) {
            isPermitted |= type.isInstance(failure);
        }
        return isPermitted ? failure : new UndeclaredThrowableException(failure);
    }

    @Internal
    private static Throwable nullResult(String unboxing) {
        return new NullPointerException("Cannot invoke \"" + unboxing + "\" because the return value of"
                + " \"java.lang.reflect.InvocationHandler.invoke(Object, java.lang.reflect.Method, Object[])\" is null");
    }
}
