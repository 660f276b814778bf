import static java.lang.classfile.ClassFile.*;
import static java.lang.constant.ConstantDescs.*;

import java.lang.classfile.*;
import java.lang.constant.*;
import java.nio.file.*;
import java.util.*;

/** Gives each native method {@code Sites.bootstrap$name} a body: a call site, or a constant if the bootstrap is for one. */
public class Generate {
    static final ClassDesc BOOTSTRAPS = ClassDesc.of("Linkers");

    static ConstantDesc[] argumentsOf(String bootstrap) {
        MethodHandleDesc parse = MethodHandleDesc.ofMethod(
                DirectMethodHandleDesc.Kind.STATIC, CD_Integer, "parseInt", MethodTypeDesc.of(CD_int, CD_String));
        return switch (bootstrap) {
            case "describe" -> new ConstantDesc[] {1, 2L, 3f, 4.0, "five", CD_String.arrayType(), MethodTypeDesc.of(CD_int), parse, CD_int, NULL};
            case "scaled", "scaledConstant" -> new ConstantDesc[] {6};
            default -> new ConstantDesc[0];
        };
    }

    static void body(CodeBuilder code, String method, MethodTypeDesc type) {
        String bootstrap = method.substring(0, method.indexOf('$')), name = method.substring(method.indexOf('$') + 1);
        if (bootstrap.endsWith("Constant")) {
            DirectMethodHandleDesc handle = ofConstantBootstrap(BOOTSTRAPS, bootstrap, CD_Object, CD_Object.arrayType());
            code.loadConstant(DynamicConstantDesc.ofNamed(handle, name, type.returnType(), argumentsOf(bootstrap)));
        } else {
            for (int i = 0; i < type.parameterCount(); i++) {
                code.loadLocal(TypeKind.from(type.parameterType(i)), code.parameterSlot(i));
            }
            DirectMethodHandleDesc handle = ofCallsiteBootstrap(BOOTSTRAPS, bootstrap, CD_CallSite, CD_Object.arrayType());
            code.invokedynamic(DynamicCallSiteDesc.of(handle, name, type, argumentsOf(bootstrap)));
        }
        code.return_(TypeKind.from(type.returnType()));
    }

    public static void main(String[] args) throws Exception {
        Path file = Path.of(args[0], "Sites.class");
        Files.write(file, ClassFile.of().transformClass(ClassFile.of().parse(file), (builder, element) -> {
            if (element instanceof MethodModel method && (method.flags().flagsMask() & ACC_NATIVE) != 0) {
                String name = method.methodName().stringValue();
                builder.withMethodBody(name, method.methodTypeSymbol(), ACC_STATIC, code -> body(code, name, method.methodTypeSymbol()));
            } else {
                builder.with(element);
            }
        }));
    }
}
