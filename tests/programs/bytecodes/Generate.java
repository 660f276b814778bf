import static java.lang.classfile.Opcode.*;
import static java.lang.constant.ConstantDescs.*;

import java.lang.classfile.*;
import java.lang.classfile.instruction.DiscontinuedInstruction.JsrInstruction;
import java.lang.classfile.instruction.DiscontinuedInstruction.RetInstruction;
import java.lang.constant.*;
import java.nio.file.*;
import java.util.*;
import java.util.function.Consumer;

/** Rewrites Main's nested classes, in the folder that the argument names, with code for their native methods. */
public class Generate {
    static final ClassDesc OLD = ClassDesc.of("Main$Old");
    static final Map<String, Consumer<CodeBuilder>> BODIES = new HashMap<>();
    static final List<ClassDesc> NARROW = List.of(CD_boolean, CD_byte, CD_char, CD_short);

    public static void main(String[] args) throws Exception {
        subroutines();
        loops();
        operands();
        narrowing();
        constants();
        customBootstraps();
        rewrite(Path.of(args[0], "Main$Old.class"), ClassFile.JAVA_1_VERSION, 3);
        rewrite(Path.of(args[0], "Main$Modern.class"), ClassFile.JAVA_11_VERSION, 0);
    }

    static void rewrite(Path file, int major, int minor) throws Exception {
        ClassModel stub = ClassFile.of().parse(file);
        ClassFile writer = ClassFile.of(ClassFile.StackMapsOption.STACK_MAPS_WHEN_REQUIRED);
        Files.write(file, writer.build(stub.thisClass().asSymbol(), type -> {
            type.withVersion(major, minor);
            NARROW.forEach(kind -> type.withField(kind.displayName() + "Field", kind, ClassFile.ACC_STATIC));
            for (MethodModel method : stub.methods()) {
                String name = method.methodName().stringValue();
                if (!name.equals(INIT_NAME)) {
                    type.withMethodBody(name, method.methodTypeSymbol(), ClassFile.ACC_STATIC, BODIES.get(name));
                }
            }
        }));
    }

    static CodeBuilder jsr(CodeBuilder code, Label target) {
        return code.with(JsrInstruction.of(target));
    }

    /** Appends a decimal digit to a local, which so records the path that was taken. */
    static CodeBuilder trace(CodeBuilder code, int local, int digit) {
        return code.iload(local).bipush(10).imul().bipush(digit).iadd().istore(local);
    }

    /** Turns the top {@code count} ints into the digits of one. */
    static CodeBuilder digits(CodeBuilder code, int count) {
        for (int i = 1; i < count; i++) {
            code.bipush(10).imul().iadd();
        }
        return code;
    }

    static void subroutines() {
        // Local 2 has a different type for each caller, and the subroutine leaves it alone.
        BODIES.put("subroutine", code -> {
            Label start = code.newBoundLabel(), end = code.newLabel(), handler = code.newLabel(), cleanup = code.newLabel();
            code.bipush(60).iload(0).idiv().istore(2).labelBinding(end);
            jsr(code, cleanup).iload(2).iload(0).iadd().ireturn();
            jsr(code.labelBinding(handler).astore(2), cleanup).aload(2).athrow();
            code.labelBinding(cleanup).astore(1).iinc(0, 100).with(RetInstruction.of(1));
            code.exceptionCatchAll(start, end, handler);
        });
        // The inner subroutine returns to the outer one, or jumps to that one's end, or throws out of both.
        BODIES.put("nestedSubroutines", code -> {
            Label outer = code.newLabel(), inner = code.newLabel(), far = code.newLabel();
            Label end = code.newLabel(), handler = code.newLabel();
            jsr(code.iconst_0().istore(1), outer);
            jsr(trace(code, 1, 1), outer).iload(1).ireturn();
            jsr(code.labelBinding(outer).astore(2), inner);
            trace(code, 1, 2).labelBinding(far).with(RetInstruction.of(2));
            trace(code.labelBinding(inner).astore(3), 1, 3).iinc(0, -1).iconst_1().iload(0).idiv().pop();
            code.iload(0).iconst_2().if_icmpeq(far).with(RetInstruction.of(3));
            code.labelBinding(end).labelBinding(handler).pop().iload(1).ineg().ireturn().exceptionCatchAll(inner, end, handler);
        });
        // As for a `continue` in a finally block, the subroutine is left by a jump and then called again.
        BODIES.put("subroutineInLoop", code -> {
            Label loop = code.newLabel(), done = code.newLabel(), body = code.newLabel();
            code.iconst_0().istore(1).labelBinding(loop).iinc(0, -1).iload(0).iflt(done);
            trace(jsr(code, body), 1, 1).goto_(loop);
            trace(code.labelBinding(body).astore(2), 1, 2).iload(0).iconst_1().iand().ifeq(loop).with(RetInstruction.of(2));
            code.labelBinding(done).iload(1).ireturn();
        });
        BODIES.put("wideSubroutine", code -> {
            Label square = code.newLabel();
            code.iload(0).with(JsrInstruction.of(JSR_W, square)).with(JsrInstruction.of(JSR_W, square)).ireturn();
            code.labelBinding(square).astore(300).dup().imul().with(RetInstruction.of(300));
        });
    }

    static void loops() {
        BODIES.put("irreducible", code -> {
            Label even = code.newLabel(), odd = code.newLabel(), done = code.newLabel();
            code.iconst_0().istore(1).ldc("kept").astore(2).iload(0).iconst_1().iand().ifne(odd);
            trace(code.labelBinding(even), 1, 2).iinc(0, -1).iload(0).iflt(done);
            code.labelBinding(odd).new_(CD_Object).invokespecial(CD_Object, INIT_NAME, MTD_void);
            trace(code, 1, 1).iinc(0, -2).iload(0).ifge(even).labelBinding(done);
            code.aload(2).invokevirtual(CD_String, "length", MethodTypeDesc.of(CD_int)).iload(1).imul().ireturn();
        });
        // The handler covers itself, and is also entered by falling into it.
        BODIES.put("handlerInLoop", code -> {
            Label handler = code.iconst_0().istore(1).aconst_null().newBoundLabel(), done = code.newLabel();
            trace(code.pop(), 1, 7).iinc(0, -1).iload(0).iflt(done).aconst_null().athrow();
            code.labelBinding(done).iload(1).ireturn().exceptionCatchAll(handler, done, handler);
        });
        BODIES.put("stackAcrossLoop", code -> {
            Label loop = code.iconst_1().iconst_2().newBoundLabel();
            code.swap().iconst_3().imul().iinc(0, -1).iload(0).ifge(loop).isub().ireturn();
        });
    }

    static void operands() {
        BODIES.put("shuffle", code -> {
            code.iload(0).bipush(7).bipush(8).nop().swap().dup_x2().dup2_x1().pop2().dup2_x2().dup_x1().pop().dup2();
            digits(code, 8).ireturn();
        });
        BODIES.put("shuffleWide", code -> code.lload(0).bipush(7).dup_x2().bipush(8).dup2_x2().isub().i2l().dup2_x2()
                .lsub().lmul().dup2_x2().pop2().imul().i2l().ladd().dup2_x1().pop2().lshl().lreturn());
        BODIES.put("compareLongs", code -> code.lload(0).lload(2).lcmp().ireturn());
        BODIES.put("compareFloats", code -> digits(code.fload(0).fload(1).fcmpl().fload(0).fload(1).fcmpg(), 2).ireturn());
        BODIES.put("compareDoubles", code -> digits(code.dload(0).dload(2).dcmpl().dload(0).dload(2).dcmpg(), 2).ireturn());
        BODIES.put("branchOnDoubles", code -> {
            code.iconst_0();
            for (Opcode branch : List.of(IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE)) {
                for (Consumer<CodeBuilder> compare : List.<Consumer<CodeBuilder>>of(CodeBuilder::dcmpl, CodeBuilder::dcmpg)) {
                    Label taken = code.newLabel();
                    compare.accept(code.iconst_1().ishl().dload(0).dload(2));
                    code.branch(branch, taken).iconst_1().ior().labelBinding(taken);
                }
            }
            code.ireturn();
        });
        BODIES.put("wideLocals", code -> code.iload(0).istore(256).iinc(256, -30000).iload(256).i2l().lstore(1000)
                .fconst_2().fstore(257).dconst_1().dstore(258).aconst_null().astore(260).aload(260).pop()
                .lload(1000).fload(257).f2l().lmul().dload(258).d2l().ladd().lreturn());
        BODIES.put("farJump", code -> {
            Label back = code.newLabel(), far = code.newLabel();
            code.goto_w(far).labelBinding(back).iload(0).ireturn().labelBinding(far);
            for (int i = 0; i < 33000; i++) {
                code.nop();
            }
            code.iinc(0, 1).goto_w(back);
        });
        BODIES.put("crossedLocks", code -> code.aload(0).monitorenter().aload(1).monitorenter().aload(0).monitorexit()
                .aload(1).invokestatic(ClassDesc.of("java.lang.Thread"), "holdsLock", MethodTypeDesc.of(CD_boolean, CD_Object))
                .aload(1).monitorexit().ireturn());
        BODIES.put("cloneAsObject", code -> code.aload(0).invokevirtual(CD_Object, "clone", MethodTypeDesc.of(CD_Object)).areturn());
    }

    static void narrowing() {
        for (String type : List.of("Boolean", "Byte", "Char", "Short")) {
            BODIES.put("return" + type, code -> code.iload(0).ireturn());
        }
        BODIES.put("storeFields", code -> {
            for (ClassDesc type : NARROW) {
                String name = type.displayName() + "Field";
                code.iload(0).putstatic(OLD, name, type).getstatic(OLD, name, type);
            }
            digits(code, NARROW.size()).ireturn();
        });
        BODIES.put("storeElements", code -> {
            for (ClassDesc type : NARROW) {
                TypeKind kind = TypeKind.from(type);
                code.iconst_1().newarray(kind).dup().iconst_0().iload(0).arrayStore(kind).iconst_0().arrayLoad(kind);
            }
            digits(code, NARROW.size()).ireturn();
        });
        // Only the cast tells that this bastore goes to an array of booleans.
        BODIES.put("storeEither", code -> code.iconst_1().newarray(TypeKind.BOOLEAN)
                .invokestatic(ClassDesc.of("java.util.Objects"), "requireNonNull", MethodTypeDesc.of(CD_Object, CD_Object))
                .checkcast(CD_boolean.arrayType()).dup().iconst_0().iload(0).bastore().iconst_0().baload().ireturn());
    }

    static DirectMethodHandleDesc ofMain(String name, ClassDesc... parameters) {
        return MethodHandleDesc.ofMethod(DirectMethodHandleDesc.Kind.STATIC, ClassDesc.of("Main"), name,
                MethodTypeDesc.of(CD_Object, parameters));
    }

    static DynamicCallSiteDesc site(String bootstrap, String name, ConstantDesc... arguments) {
        DirectMethodHandleDesc method = ofCallsiteBootstrap(ClassDesc.of("Bootstraps"), bootstrap, CD_CallSite, CD_Object.arrayType());
        return DynamicCallSiteDesc.of(method, name, MethodTypeDesc.of(CD_long, CD_int, CD_String), arguments);
    }

    static void customBootstraps() {
        ConstantDesc wide = DynamicConstantDesc.ofNamed(
                ofConstantBootstrap(ClassDesc.of("Bootstraps"), "constant", CD_int, CD_long), "seven", CD_long, 2);
        List<DynamicCallSiteDesc> sites = List.of(site("named", "weigh", 1.5, CD_String, wide), site("named", "weigh", 1.5, CD_String, wide),
                site("relinking", "first"), site("named", "absent"), site("faulty", "null"), site("faulty", "type"), site("faulty", "error"));
        BODIES.put("customSite", code -> {
            for (int i = 0; i < sites.size(); i++) {
                Label next = code.newLabel();
                code.iload(0).loadConstant(i).if_icmpne(next).iload(0).aload(1).invokedynamic(sites.get(i)).lreturn().labelBinding(next);
            }
            code.loadConstant(wide).lreturn();
        });
        ClassDesc main = ClassDesc.of("Main");
        BODIES.put("fieldHandle", code -> code.loadConstant(DynamicConstantDesc.ofNamed(
                BSM_VARHANDLE_STATIC_FIELD, "computations", CD_VarHandle, main, CD_int)).areturn());
    }

    static void constants() {
        ConstantDesc computed = DynamicConstantDesc.of(BSM_INVOKE, ofMain("compute", CD_String, CD_long.arrayType()), "made", 1, 2L);
        ClassDesc state = ClassDesc.of("java.lang.Thread$State");
        List<ConstantDesc> constants = List.of(NULL, TRUE, CD_int, computed, ofMain("fail"),
                MethodTypeDesc.of(CD_void, CD_int, CD_String.arrayType()),
                DynamicConstantDesc.ofNamed(BSM_ENUM_CONSTANT, "BLOCKED", state),
                DynamicConstantDesc.ofNamed(BSM_GET_STATIC_FINAL, "TYPE", CD_Class, CD_Double));
        BODIES.put("constants", code -> {
            code.loadConstant(constants.size()).anewarray(CD_Object);
            for (int i = 0; i < constants.size(); i++) {
                code.dup().loadConstant(i).loadConstant(constants.get(i)).aastore();
            }
            code.areturn();
        });
        BODIES.put("computedOnce", code -> code.loadConstant(computed).areturn());
        BODIES.put("failingConstant", code -> code.loadConstant(DynamicConstantDesc.of(BSM_INVOKE, ofMain("fail"))).areturn());
        DirectMethodHandleDesc concat =
                ofCallsiteBootstrap(ClassDesc.of("java.lang.invoke.StringConcatFactory"), "makeConcat", CD_CallSite);
        BODIES.put("withoutRecipe", code -> code.iload(0).aload(1)
                .loadConstant(DynamicConstantDesc.ofNamed(BSM_GET_STATIC_FINAL, "MAX_VALUE", CD_long, CD_Long))
                .invokedynamic(DynamicCallSiteDesc.of(concat, MethodTypeDesc.of(CD_String, CD_int, CD_Object, CD_long)))
                .areturn());
    }
}
