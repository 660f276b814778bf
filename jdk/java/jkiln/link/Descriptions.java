package jkiln.link;

import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import jkiln.vm.Benign;

/** Makes the arguments of an offline twin from the entries of a constant pool. */
@Benign
final class Descriptions {
    private Descriptions() {}

    /** Of a field or a method. */
    static ConstantDesc type(String descriptor) {
        return descriptor.startsWith("(") ? MethodTypeDesc.ofDescriptor(descriptor) : ClassDesc.ofDescriptor(descriptor);
    }

    static ConstantDesc handle(int kind, boolean isInterface, String owner, String name, String descriptor) {
        return MethodHandleDesc.of(DirectMethodHandleDesc.Kind.valueOf(kind, isInterface), ClassDesc.ofDescriptor(owner), name, descriptor);
    }

    static ConstantDesc dynamic(ConstantDesc bootstrap, String name, String descriptor, ConstantDesc[] arguments) {
        return DynamicConstantDesc.ofCanonical((DirectMethodHandleDesc) bootstrap, name, ClassDesc.ofDescriptor(descriptor), arguments);
    }
}
