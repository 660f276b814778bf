package java.lang.reflect;

import java.util.Arrays;
import java.util.List;
import jdk.internal.vm.annotation.Stable;
import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Build;
import jkiln.vm.Internal;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Unsupported;

/** The builder defines the proxy classes. Each has one instance without a handler, which new proxies copy. */
@Patch
final class Proxy_Image {
    @Alias InvocationHandler h;
    /** One for each method of the proxy class, in order. */
    @Stable Method[] methods;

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
        Proxy_Image proxy = (Proxy_Image) Build.copy(prototype(interfaces));
        proxy.h = handler;
        return proxy;
    }

    @Replace
    static Class<?> getProxyClass(ClassLoader loader, Class<?>[] interfaces) {
        return prototype(interfaces).getClass();
    }

    @Replace
    static boolean isProxyClass(Class<?> type) {
        return type.getSuperclass() == Proxy.class && type.isSynthetic();
    }

    @Benign
    private static Object prototype(Class<?>[] interfaces) {
        List<Class<?>> key = List.of(interfaces);
        Object prototype = ProxyPrototypes.BY_INTERFACES.get(key);
        if (prototype != null) {
            return prototype;
        }
        for (int i = 0; i < interfaces.length; i++) {
            Class<?> type = interfaces[i];
            String fault = !type.isInterface() ? " is not an interface" : type.isSealed() ? " is a sealed interface" : null;
            if (fault != null) {
                throw new IllegalArgumentException(type.getName().concat(fault));
            }
            if (key.indexOf(type) < i) {
                throw new IllegalArgumentException("repeated interface: ".concat(type.getName()));
            }
        }
        prototype = Build.isBuildTime() ? newPrototype(interfaces) : null;
        if (prototype == null) {
            throw Unsupported.leftOut("A proxy for", Arrays.toString(interfaces));
        }
        ProxyPrototypes.BY_INTERFACES.put(key, prototype);
        return prototype;
    }

    /** The builder implements this. */
    private static native Object newPrototype(Class<?>[] interfaces);

    /** What each method of a proxy class calls. */
    @Internal
    private Object forward(int index, Object[] arguments) throws Throwable {
        if (methods == null) {
            // Deserialization allocates a proxy without copying the prototype.
            methods = ((Proxy_Image) prototype(getClass().getInterfaces())).methods;
        }
        Method method = methods[index];
        try {
            return h.invoke(this, method, arguments);
        } catch (RuntimeException | Error failure) {
            throw failure;
        } catch (Throwable failure) {
            for (Class<?> declared : method.getSharedExceptionTypes()) {
                if (declared.isInstance(failure)) {
                    throw failure;
                }
            }
            throw new UndeclaredThrowableException(failure);
        }
    }
}
