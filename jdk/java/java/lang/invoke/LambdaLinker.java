package java.lang.invoke;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import jkiln.link.ProxyFactory;
import jkiln.link.ProxyLinker;
import jkiln.link.ProxyMethod;
import jkiln.vm.Build;

/** Serves a program that calls {@code LambdaMetafactory} itself. Such a lambda is a proxy whose fields are its captures. */
final class LambdaLinker extends AbstractValidatingLambdaMetafactory implements ProxyLinker {
    /** That of the interface's method, and those of its bridges. */
    private final List<MethodType> methodTypes;

    LambdaLinker(MethodHandles.Lookup caller, String name, MethodType factoryType, MethodType methodType, MethodHandle implementation,
            MethodType dynamicType, boolean isSerializable, Class<?>[] markers, MethodType[] bridges) throws LambdaConversionException {
        super(caller, factoryType, name, methodType, implementation, dynamicType, isSerializable, markers, bridges);
        List<MethodType> all = new ArrayList<>(List.of(bridges));
        all.add(methodType);
        methodTypes = List.copyOf(all);
        validateMetafactoryArgs();
    }

    @Override
    CallSite buildCallSite() throws LambdaConversionException {
        Set<Class<?>> others = new LinkedHashSet<>(List.of(altInterfaces));
        others.remove(interfaceClass);
        MethodHandle constructor = Build.isBuildTime() && others.isEmpty() && !isSerializable
                ? ProxyFactory.of(caller, interfaceClass, factoryType.parameterList(), this).constructor()
                : Shell.constructor(factoryType, others.toArray(new Class<?>[0]), this::linkFor, this);
        try {
            return new ConstantCallSite(factoryType.parameterCount() > 0
                    ? constructor
                    : MethodHandles.constant(interfaceClass, ComposedHandle.call(constructor)));
        } catch (Throwable failure) {
            throw new LambdaConversionException("Exception instantiating lambda object", failure);
        }
    }

    private Callable<CallSite> linkFor(Method method) {
        return overrides(method) || Modifier.isAbstract(method.getModifiers()) ? () -> link(method) : null;
    }

    @Override
    public boolean overrides(Method method) {
        return method.getName().equals(interfaceMethodName) && methodTypes.contains(typeOf(method));
    }

    @Override
    public CallSite link(ProxyMethod method) {
        return link(method.method());
    }

    private CallSite link(Method method) {
        MethodType type = typeOf(method).insertParameterTypes(0, factoryType.ptypes());
        MethodHandle target;
        if (overrides(method)) {
            // The JDK converts a result straight to the erased type.
            MethodType checked = dynamicMethodType.insertParameterTypes(0, factoryType.ptypes()).changeReturnType(type.returnType());
            target = implementation.asFixedArity().asType(checked).asType(type);
        } else {
            target = new Primitives.Boxed(type, arguments -> {
                throw new AbstractMethodError(method.getName());
            });
        }
        return new ConstantCallSite(MethodHandles.dropArguments(target, 0, interfaceClass));
    }

    private static MethodType typeOf(Method method) {
        return MethodType.methodType(method.getReturnType(), method.getParameterTypes());
    }

    SerializedLambda serialized(Object[] captured) {
        return new SerializedLambda(targetClass, internalName(interfaceClass), interfaceMethodName,
                interfaceMethodType.toMethodDescriptorString(), implInfo.getReferenceKind(), internalName(implInfo.getDeclaringClass()),
                implInfo.getName(), implInfo.getMethodType().toMethodDescriptorString(), dynamicMethodType.toMethodDescriptorString(), captured);
    }

    private static String internalName(Class<?> type) {
        return type.getName().replace('.', '/');
    }
}
