package sun.reflect.misc;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Calls directly. The original goes through a class that it defines at run time, to give up its own rights. */
@Patch
final class MethodUtil_Direct {
    @Replace("<clinit>")
    private static void initialize() {}

    @Replace
    public static Object invoke(Method method, Object receiver, Object[] arguments)
            throws InvocationTargetException, IllegalAccessException {
        Class<?> type = method.getDeclaringClass();
        String name = type.getName();
        if (type == Method.class || name.equals("java.security.AccessController") || name.startsWith("java.lang.invoke.")) {
            throw new InvocationTargetException(new UnsupportedOperationException("invocation not supported"));
        }
        if (type.getModule() == Object.class.getModule() && !type.getModule().isExported(type.getPackageName())) {
            throw new IllegalAccessException("module java.base does not export " + type.getPackageName());
        }
        return method.invoke(receiver, arguments);
    }
}
