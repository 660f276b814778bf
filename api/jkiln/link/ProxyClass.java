package jkiln.link;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;
import static java.lang.constant.ConstantDescs.BSM_CLASS_DATA_AT;
import static java.lang.constant.ConstantDescs.CD_CallSite;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.DEFAULT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicCallSiteDesc;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;

/**
 * Defines a hidden class whose methods each pass the proxy, its fields and their arguments to an {@code invokedynamic}.
 *
 * @param shape from the fields to the interface
 */
record ProxyClass(Lookup lookup, MethodType shape, ProxyLinker linker) {
    /** Threads may race to run a bootstrap method, and this still asks the linker once. */
    static final class Link implements Callable<CallSite> {
        private final ProxyMethod method;
        private final ProxyLinker linker;
        private CallSite site;

        private Link(ProxyMethod method, ProxyLinker linker) {
            this.method = method;
            this.linker = linker;
        }

        @Override
        public synchronized CallSite call() throws ReflectiveOperationException {
            if (site == null) {
                site = linker.link(method);
            }
            return site;
        }
    }

    /** Null for a method that keeps the code it inherits. */
    Link linkFor(Method method) {
        if ((method.isDefault() || method.getDeclaringClass() == Object.class) && !linker.overrides(method)) {
            return null;
        }
        MethodType type = typeOf(method).insertParameterTypes(0, shape.parameterList()).insertParameterTypes(0, shape.returnType());
        return new Link(new ProxyMethod(method, type, lookup), linker);
    }

    /** Of the type {@link #shape}. */
    MethodHandle constructor() {
        List<Link> links = new ArrayList<>();
        for (Method method : methods(shape.returnType())) {
            if (linkFor(method) instanceof Link link) {
                links.add(link);
            }
        }
        try {
            Lookup own = lookup.defineHiddenClassWithClassData(classFile(links), List.copyOf(links), false);
            return own.findConstructor(own.lookupClass(), shape.changeReturnType(void.class)).asType(shape);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(lookup + " cannot define a proxy for " + shape.returnType().getName(), e);
        }
    }

    /** Sorted, since reflection's order is unspecified. Those of {@code Object} win over an interface's copies. */
    private static Method[] methods(Class<?> type) {
        Map<String, Method> methods = new TreeMap<>();
        for (Class<?> source : List.of(Object.class, type)) {
            for (Method method : source.getMethods()) {
                if ((method.getModifiers() & (ACC_STATIC | ACC_FINAL)) == 0) {
                    methods.putIfAbsent(method.getName() + typeOf(method).descriptorString(), method);
                }
            }
        }
        return methods.values().toArray(new Method[0]);
    }

    private static MethodType typeOf(Method method) {
        return MethodType.methodType(method.getReturnType(), method.getParameterTypes());
    }

    private static MethodTypeDesc describe(MethodType type) {
        return MethodTypeDesc.ofDescriptor(type.descriptorString());
    }

    private byte[] classFile(List<Link> links) {
        ClassDesc self = Bootstraps.describeCaller(lookup).nested("$Proxy");
        ClassDesc callable = ClassDesc.of(Callable.class.getName());
        DirectMethodHandleDesc bootstrap = ConstantDescs.ofCallsiteBootstrap(self, "link$", CD_CallSite, callable);
        MethodTypeDesc fields = describe(shape);
        return ClassFile.of().build(self, type -> {
            type.withFlags(ACC_FINAL | ACC_SYNTHETIC).withInterfaceSymbols(fields.returnType());
            addFields(type, self, fields);
            type.withMethodBody(bootstrap.methodName(), bootstrap.invocationType(), ACC_PRIVATE | ACC_STATIC, code ->
                    code.aload(3).invokeinterface(callable, "call", MethodTypeDesc.of(CD_Object)).checkcast(CD_CallSite).areturn());
            for (int i = 0; i < links.size(); i++) {
                ProxyMethod method = links.get(i).method;
                DynamicConstantDesc<?> link = DynamicConstantDesc.ofNamed(BSM_CLASS_DATA_AT, DEFAULT_NAME, callable, i);
                DynamicCallSiteDesc site = DynamicCallSiteDesc.of(bootstrap, method.method().getName(), describe(method.type()), link);
                MethodTypeDesc own = describe(typeOf(method.method()));
                type.withMethodBody(site.invocationName(), own, ACC_PUBLIC, code -> forward(code, self, fields, own, site));
            }
        });
    }

    private static void addFields(ClassBuilder type, ClassDesc self, MethodTypeDesc fields) {
        for (int i = 0; i < fields.parameterCount(); i++) {
            type.withField("field" + i, fields.parameterType(i), ACC_PRIVATE | ACC_FINAL);
        }
        type.withMethodBody(INIT_NAME, fields.changeReturnType(ConstantDescs.CD_void), ACC_PRIVATE, code -> {
            code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void);
            for (int i = 0; i < fields.parameterCount(); i++) {
                code.aload(0).loadLocal(TypeKind.from(fields.parameterType(i)), code.parameterSlot(i));
                code.putfield(self, "field" + i, fields.parameterType(i));
            }
            code.return_();
        });
    }

    private static void forward(CodeBuilder code, ClassDesc self, MethodTypeDesc fields, MethodTypeDesc own, DynamicCallSiteDesc site) {
        code.aload(0);
        for (int i = 0; i < fields.parameterCount(); i++) {
            code.aload(0).getfield(self, "field" + i, fields.parameterType(i));
        }
        for (int i = 0; i < own.parameterCount(); i++) {
            code.loadLocal(TypeKind.from(own.parameterType(i)), code.parameterSlot(i));
        }
        code.invokedynamic(site).return_(TypeKind.from(own.returnType()));
    }
}
