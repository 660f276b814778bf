package java.lang.invoke;

import java.lang.reflect.Executable_Invoker;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import jdk.internal.reflect.FieldAccessor;
import jdk.internal.reflect.ReflectionFactory;
import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Internal;
import jkiln.vm.Invoker;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** A direct handle uses the invoker or the accessor that reflection would. */
@Patch
class DirectMethodHandle_Calls {
    @Alias MemberName member;
    @Alias boolean crackable;
    private FieldAccessor accessor;

    @Replace("<clinit>")
    static void initialize() {}

    @Original("<init>")
    private native void constructWithForm(MethodType type, LambdaForm form, MemberName member, boolean crackable);

    @Replace("<init>")
    private void construct(MethodType type, LambdaForm form, MemberName name, boolean crackable) {
        constructWithForm(type, null, name, crackable);
        if (!member.isField() && !createsAbstractClass()) {
            Executable_Invoker executable = (Executable_Invoker) (Object) ((MemberName_Member) (Object) member).member;
            boolean isExact = member.getReferenceKind() == MethodHandleInfo.REF_invokeSpecial && !member.isPrivate();
            ((MethodHandle_Calls) (Object) this).invoker = isExact ? executable.exactInvoker() : executable.invoker();
        }
    }

    private boolean createsAbstractClass() {
        return member.isConstructor() && Modifier.isAbstract(member.getDeclaringClass().getModifiers());
    }

    @Replace
    static LambdaForm preparedLambdaForm(MemberName member, boolean adaptToSpecialInterface) {
        return null;
    }

    @Replace
    static LambdaForm preparedFieldLambdaForm(MemberName member) {
        return null;
    }

    @Replace
    BoundMethodHandle rebind() {
        throw ComposedHandle.noForms();
    }

    @Internal
    Object apply(Object[] arguments) throws Throwable {
        boolean hasReceiver = !member.isStatic() && !member.isConstructor();
        Object receiver = hasReceiver ? java.util.Objects.requireNonNull(arguments[0]) : null;
        if (!member.isField()) {
            Invoker invoker = ((MethodHandle_Calls) (Object) this).invoker;
            if (invoker == null) {
                throw new InstantiationException(member.getDeclaringClass().getName());
            }
            return invoker.invoke(receiver, hasReceiver ? Combinators.splice(arguments, 0, 1) : arguments);
        }
        if (member.isGetter()) {
            return accessor().get(receiver);
        }
        accessor().set(receiver, arguments[arguments.length - 1]);
        return null;
    }

    @Benign
    private FieldAccessor accessor() {
        if (accessor == null) {
            Field field = (Field) ((MemberName_Member) (Object) member).member;
            accessor = ReflectionFactory.getReflectionFactory().newFieldAccessor(field, true);
        }
        return accessor;
    }
}
