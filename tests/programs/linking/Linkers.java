import static java.lang.constant.ConstantDescs.*;
import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.classfile.ClassFile;
import java.lang.constant.*;
import java.lang.invoke.*;
import java.util.*;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import jkiln.link.*;

public class Linkers {
    static final class State {
        static final AtomicInteger NESTING = new AtomicInteger(), RACERS = new AtomicInteger(), ATTEMPTS = new AtomicInteger();
        static final CyclicBarrier BOTH_LINKING = new CyclicBarrier(2);
    }

    static DirectMethodHandleDesc own(String name, String descriptor) {
        return MethodHandleDesc.of(DirectMethodHandleDesc.Kind.STATIC, ClassDesc.of("Linkers"), name, descriptor);
    }

    static final DirectMethodHandleDesc JOIN = own("join", "([Ljava/lang/Object;)Ljava/lang/String;");

    static String join(Object... parts) {
        return Arrays.toString(parts);
    }

    static String announce() {
        System.out.println("computing");
        return "computed";
    }

    static int add(int x, int y) {
        return x + y;
    }

    @OnlineBootstrap
    public static CallSite greet(Lookup caller, String name, MethodType type, Object... arguments) throws Throwable {
        return Bootstraps.callSite(Linkers::greet, caller, name, type, arguments);
    }

    @OfflineBootstrap
    static Linkage greet(ClassDesc caller, String name, MethodTypeDesc type, ConstantDesc... arguments) {
        DirectMethodHandleDesc concat = MethodHandleDesc.ofMethod(
                DirectMethodHandleDesc.Kind.VIRTUAL, CD_String, "concat", MethodTypeDesc.of(CD_String, CD_String));
        return Linkage.target(concat, caller.displayName() + " greets the " + name + " and ");
    }

    @OnlineBootstrap
    public static CallSite describe(Lookup caller, String name, MethodType type, Object... arguments) throws Throwable {
        return Bootstraps.callSite(Linkers::describe, caller, name, type, arguments);
    }

    @OfflineBootstrap
    static Linkage describe(ClassDesc caller, String name, MethodTypeDesc type, ConstantDesc... arguments) {
        List<ConstantDesc> constants = new ArrayList<>(List.of(arguments));
        constants.add(type.descriptorString() + " " + ((DirectMethodHandleDesc) arguments[7]).methodName() + " " + arguments[9].equals(NULL));
        constants.add(Enum.EnumDesc.of(ClassDesc.of("java.lang.Thread$State"), "NEW"));
        constants.add(TRUE);
        return new Linkage.Target(JOIN, constants);
    }

    @OnlineBootstrap
    public static CallSite scaled(Lookup caller, String name, MethodType type, Object... arguments) throws Throwable {
        return Bootstraps.callSite(Linkers::scaled, caller, name, type, arguments);
    }

    /** The class is a nestmate, so it may read the caller's private field. */
    @OfflineBootstrap
    static Linkage scaled(ClassDesc caller, String name, MethodTypeDesc type, ConstantDesc... arguments) {
        MethodTypeDesc own = MethodTypeDesc.of(CD_int, CD_int, CD_int);
        byte[] bytes = ClassFile.of().build(caller.nested("Scale"), builder -> builder.withMethodBody("scale", own, ClassFile.ACC_STATIC, code ->
                code.iload(0).iload(1).ifThenElse(positive -> positive.iload(1), zero -> zero.iconst_1()).imul()
                        .getstatic(caller, "secret", CD_int).iadd().ireturn()));
        return Linkage.generated(bytes, "scale", own, arguments);
    }

    @OnlineBootstrap
    public static Object scaledConstant(Lookup caller, String name, Class<?> type, Object... arguments) throws Throwable {
        return Bootstraps.constant(Linkers::scaledConstant, caller, name, type, arguments);
    }

    @OfflineBootstrap
    static Linkage scaledConstant(ClassDesc caller, String name, ClassDesc type, ConstantDesc... arguments) {
        return scaled(caller, name, null, arguments[0], name.length());
    }

    @OnlineBootstrap
    public static CallSite announced(Lookup caller, String name, MethodType type, Object... arguments) throws Throwable {
        return Bootstraps.callSite(Linkers::announced, caller, name, type, arguments);
    }

    @OfflineBootstrap
    static Linkage announced(ClassDesc caller, String name, MethodTypeDesc type, ConstantDesc... arguments) {
        return Linkage.target(JOIN, DynamicConstantDesc.ofNamed(BSM_INVOKE, name, CD_String, own("announce", "()Ljava/lang/String;")));
    }

    @OnlineBootstrap
    public static CallSite impure(Lookup caller, String name, MethodType type, Object... arguments) throws Throwable {
        return Bootstraps.callSite(Linkers::impure, caller, name, type, arguments);
    }

    @OfflineBootstrap
    static Linkage impure(ClassDesc caller, String name, MethodTypeDesc type, ConstantDesc... arguments) {
        return Linkage.target(JOIN, announce());
    }

    @OnlineBootstrap
    public static CallSite missing(Lookup caller, String name, MethodType type, Object... arguments) throws Throwable {
        return Bootstraps.callSite(Linkers::missing, caller, name, type, arguments);
    }

    @OfflineBootstrap
    static Linkage missing(ClassDesc caller, String name, MethodTypeDesc type, ConstantDesc... arguments) {
        return Linkage.target(own(name, type.descriptorString()));
    }

    static MethodHandle adding() throws ReflectiveOperationException {
        return lookup().findStatic(Linkers.class, "add", methodType(int.class, int.class, int.class));
    }

    public static CallSite clamp(Lookup caller, String name, MethodType type, Object... arguments) throws Throwable {
        MethodHandle max = caller.findStatic(Math.class, "max", methodType(int.class, int.class, int.class));
        return new ConstantCallSite(filterReturnValue(insertArguments(max, 0, 0), insertArguments(adding(), 1, name.length())));
    }

    public static Object tableConstant(Lookup caller, String name, Class<?> type, Object... arguments) {
        return List.of(name, type, caller.lookupClass());
    }

    public static CallSite lambda(Lookup caller, String name, MethodType type, Object... arguments) throws Throwable {
        MethodType method = methodType(int.class, int.class);
        return LambdaMetafactory.metafactory(caller, "applyAsInt", type, method, adding(), method);
    }

    public static CallSite concat(Lookup caller, String name, MethodType type, Object... arguments) throws Throwable {
        return StringConcatFactory.makeConcatWithConstants(caller, name, type, "\1 \2 \1", name);
    }

    static int relink(MutableCallSite site, int number) {
        site.setTarget(identity(int.class));
        return -number;
    }

    public static CallSite relinking(Lookup caller, String name, MethodType type, Object... arguments) throws Throwable {
        MutableCallSite site = new MutableCallSite(type);
        site.setTarget(lookup().findStatic(Linkers.class, "relink", type.insertParameterTypes(0, MutableCallSite.class)).bindTo(site));
        return site;
    }

    public static CallSite loudLambda(Lookup caller, String name, MethodType type, Object... arguments) throws Throwable {
        announce();
        return lambda(caller, name, type);
    }

    /** It would never return if one thread had to wait for the other. */
    public static CallSite racing(Lookup caller, String name, MethodType type, Object... arguments) throws Throwable {
        State.BOTH_LINKING.await();
        return new ConstantCallSite(constant(int.class, State.RACERS.incrementAndGet()));
    }

    /** The inner linking ends first, so its site stays. */
    public static CallSite nested(Lookup caller, String name, MethodType type, Object... arguments) {
        int depth = State.NESTING.incrementAndGet();
        System.out.println("inner result " + (depth == 1 ? Sites.nested$late() : 0));
        return new ConstantCallSite(constant(int.class, depth));
    }

    public static CallSite flaky(Lookup caller, String name, MethodType type, Object... arguments) {
        if (State.ATTEMPTS.incrementAndGet() == 1) {
            throw new InternalError();
        }
        return new ConstantCallSite(constant(int.class, State.ATTEMPTS.get()));
    }

    public static CallSite failing(Lookup caller, String name, MethodType type, Object... arguments) {
        announce();
        throw new NoSuchFieldError(name);
    }

    public static Object failingConstant(Lookup caller, String name, Class<?> type, Object... arguments) {
        return announce();
    }

    public static Object nullConstant(Lookup caller, String name, Class<?> type, Object... arguments) {
        announce();
        return null;
    }
}
