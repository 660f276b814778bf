import static java.lang.classfile.ClassFile.*;
import static java.lang.constant.ConstantDescs.*;

import java.io.IOException;
import java.lang.classfile.*;
import java.lang.constant.*;
import java.nio.file.*;
import java.util.function.Consumer;

/** Makes the classes in the folder that the argument names incompatible, as their names and their members' say. */
public class Generate {
    static Path folder;

    public static void main(String[] args) throws IOException {
        folder = Path.of(args[0]);
        Files.delete(folder.resolve("Deleted.class"));
        transform("Changed", Generate::changeMember);
        transform("Incomplete", Generate::changeMember);
        transform("NowAbstract", ClassTransform.endHandler(type -> type.withFlags(ACC_ABSTRACT)));
        transform("NoLongerService", ClassTransform.dropping(element -> element instanceof Interfaces));

        MethodTypeDesc returnsInt = MethodTypeDesc.of(CD_int);
        replace("Underflows", code -> code.iconst_0().ifThen(CodeBuilder::iconst_0).pop().return_());
        replace("ForgesReference", code -> code.iconst_1().invokevirtual(CD_Object, "hashCode", returnsInt).return_());
        replace("SkipsCast", code -> code.ldc(CD_Object).invokevirtual(CD_String, "length", returnsInt).return_());
        replace("SkipsConstructor", code -> code.new_(CD_String).invokevirtual(CD_String, "length", returnsInt).return_());
        replace("ConfusesArrays", code -> code.iconst_1().newarray(TypeKind.BYTE).iconst_0().laload().return_());
        replace("FallsOffTheEnd", CodeBuilder::nop);
        replace("ThrowsString", code -> code.ldc("text").athrow());
    }

    static void transform(String name, ClassTransform transform) throws IOException {
        Path file = folder.resolve(name + ".class");
        Files.write(file, ClassFile.of().transformClass(ClassFile.of().parse(file), transform));
    }

    static void changeMember(ClassBuilder type, ClassElement element) {
        switch (element) {
            case FieldModel field when field.fieldName().stringValue().startsWith("deleted") -> {}
            case MethodModel method when method.methodName().stringValue().startsWith("deleted") -> {}
            case FieldModel field -> type.withField(field.fieldName(), field.fieldType(), flags(field.fieldName().stringValue()));
            case MethodModel method when !method.methodName().equalsString(INIT_NAME) -> type.withMethodBody(
                    method.methodName(), method.methodType(), flags(method.methodName().stringValue()), CodeBuilder::return_);
            default -> type.with(element);
        }
    }

    static int flags(String name) {
        return name.contains("Static") ? ACC_STATIC : name.contains("Private") ? ACC_PRIVATE : name.contains("Final") ? ACC_FINAL : 0;
    }

    /** The version is one without stack maps, which cannot be computed for such code. */
    static void replace(String name, Consumer<CodeBuilder> body) throws IOException {
        ClassFile.of().buildTo(folder.resolve(name + ".class"), ClassDesc.of(name),
                type -> type.withVersion(JAVA_5_VERSION, 0).withMethodBody("run", MTD_void, ACC_STATIC, body));
    }
}
