package jkiln.link;

import static java.lang.invoke.MethodType.methodType;

import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DynamicConstantDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.List;

/**
 * A {@link Linkage} with its names resolved. Making one runs none of the program, so jkiln can do that while it builds,
 * even where a dynamic constant has to wait for the run.
 *
 * @param constants a handle that computes each
 */
record Plan(MethodHandle method, List<MethodHandle> constants) {
    static Plan of(Lookup caller, Linkage linkage) throws ReflectiveOperationException {
        MethodHandle method = switch (linkage) {
            case Linkage.Target target -> target.member().resolveConstantDesc(caller);
            case Linkage.Generated generated -> {
                Lookup own = caller.defineHiddenClass(generated.classFile(), false, Lookup.ClassOption.NESTMATE);
                yield own.findStatic(own.lookupClass(), generated.name(), generated.type().resolveConstantDesc(caller));
            }
        };
        MethodHandle[] constants = new MethodHandle[linkage.constants().size()];
        for (int i = 0; i < constants.length; i++) {
            constants[i] = computation(caller, linkage.constants().get(i));
        }
        return new Plan(method, List.of(constants));
    }

    /** Of the type {@code ()Object}. */
    private static MethodHandle computation(Lookup caller, ConstantDesc constant) throws ReflectiveOperationException {
        if (constant instanceof ClassDesc || !(constant instanceof DynamicConstantDesc<?> dynamic)) {
            return MethodHandles.constant(Object.class, constant.resolveConstantDesc(caller));
        }
        Class<?> type = dynamic.constantType().resolveConstantDesc(caller);
        List<ConstantDesc> arguments = dynamic.bootstrapArgsList();
        MethodHandle handle;
        if (dynamic.bootstrapMethod().equals(ConstantDescs.BSM_GET_STATIC_FINAL) && arguments.size() == 1) {
            // That bootstrap would look the field up only when it runs.
            handle = caller.findStaticGetter((Class<?>) arguments.getFirst().resolveConstantDesc(caller), dynamic.constantName(), type);
        } else {
            handle = dynamic.bootstrapMethod().resolveConstantDesc(caller).asType(MethodType.genericMethodType(3 + arguments.size()));
            handle = MethodHandles.insertArguments(handle, 0, caller, dynamic.constantName(), type);
            for (int i = arguments.size() - 1; i >= 0; i--) {
                handle = MethodHandles.collectArguments(handle, i, computation(caller, arguments.get(i)));
            }
        }
        return handle.asType(methodType(type)).asType(methodType(Object.class));
    }

    MethodHandle target(MethodType type) throws Throwable {
        Object[] values = new Object[constants.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = (Object) constants.get(i).invokeExact();
        }
        // A method of variable arity may collect constants as well as arguments.
        MethodType whole = type.insertParameterTypes(0, MethodType.genericMethodType(values.length).parameterList());
        for (int i = 0; i < values.length && i < method.type().parameterCount() - (method.isVarargsCollector() ? 1 : 0); i++) {
            whole = whole.changeParameterType(i, method.type().parameterType(i));
        }
        return MethodHandles.insertArguments(method.asType(whole), 0, values);
    }

    Object value(Class<?> type) throws Throwable {
        return target(methodType(type)).invoke();
    }
}
