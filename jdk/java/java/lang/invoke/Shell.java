package java.lang.invoke;

import java.lang.reflect.Method;
import java.lang.reflect.ProxyPrototypes;
import java.util.concurrent.Callable;
import java.util.function.Function;
import jdk.internal.vm.annotation.Stable;
import jkiln.vm.Build;
import jkiln.vm.Internal;
import jkiln.vm.Linkage;

/**
 * Implements interfaces with method handles, where the JDK would define a class at run time. The builder defines a
 * subclass for each list of interfaces that may be asked for, whose methods call {@link #forward}.
 */
@Internal
public abstract class Shell {
    /** What the instances of one would-be class share. */
    private record Behaviour(MethodType shape, Method[] methods, Callable<?>[] links, Linkage.Outcome[] targets, Object origin) {}

    /** Of a prototype: one for each method of its class, in order. */
    @Stable private Method[] methods;
    private Behaviour behaviour;
    /** The only field's value, or else an array of them all. */
    private Object state;

    Shell() {}

    /**
     * @param shape from the fields to the first interface
     * @param linker gives what links a method, or null to keep the code that it inherits. A site takes the instance, its
     *     fields, and then the method's arguments
     * @param origin see {@link #originOf}
     * @return a handle of the type {@code shape}
     */
    public static MethodHandle constructor(MethodType shape, Class<?>[] others, Function<Method, Callable<CallSite>> linker, Object origin) {
        Class<?>[] interfaces = new Class<?>[1 + others.length];
        interfaces[0] = shape.returnType();
        System.arraycopy(others, 0, interfaces, 1, others.length);
        Shell prototype = (Shell) ProxyPrototypes.of(Shell.class, interfaces);
        Callable<?>[] links = new Callable<?>[prototype.methods.length];
        for (int i = 0; i < links.length; i++) {
            links[i] = linker.apply(prototype.methods[i]);
        }
        Behaviour behaviour = new Behaviour(shape, prototype.methods, links, new Linkage.Outcome[links.length], origin);
        return new Primitives.Boxed(shape, fields -> {
            Shell shell = (Shell) Build.copy(prototype);
            shell.behaviour = behaviour;
            shell.state = fields.length == 1 ? fields[0] : fields.clone();
            VarHandle.storeStoreFence();
            return shell;
        });
    }

    /** What its constructor was made with, or null if it is no shell. */
    static Object originOf(Object object) {
        return object instanceof Shell shell ? shell.behaviour.origin : null;
    }

    /** Asked by the methods that have code to inherit. */
    private boolean inherits(int index) {
        return behaviour.links[index] == null;
    }

    private Object[] fields() {
        return behaviour.shape.parameterCount() == 1 ? new Object[] {state} : (Object[]) state;
    }

    private Object forward(int index, Object[] arguments) throws Throwable {
        Linkage.Outcome target = behaviour.targets[index];
        MethodHandle handle = (MethodHandle) (target != null ? target : link(index)).get();
        int count = behaviour.shape.parameterCount();
        Object[] all = new Object[1 + count + arguments.length];
        all[0] = this;
        for (int i = 1; i < all.length; i++) {
            all[i] = i > count ? arguments[i - 1 - count] : count == 1 ? state : ((Object[]) state)[i - 1];
        }
        return ComposedHandle.call(handle, all);
    }

    private Linkage.Outcome link(int index) {
        Method method = behaviour.methods[index];
        MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                .insertParameterTypes(0, behaviour.shape.ptypes())
                .insertParameterTypes(0, behaviour.shape.returnType());
        Linkage.Outcome outcome;
        try {
            outcome = Linkage.linked(Linkage.invokerOf((CallSite) behaviour.links[index].call(), type));
        } catch (Throwable failure) {
            outcome = Linkage.failed(failure);
        }
        synchronized (behaviour) {
            return behaviour.targets[index] != null ? behaviour.targets[index] : (behaviour.targets[index] = outcome);
        }
    }

    /** Serialization asks for this. */
    protected final Object writeReplace() {
        return behaviour.origin instanceof LambdaLinker lambda && lambda.isSerializable ? lambda.serialized(fields()) : this;
    }
}
