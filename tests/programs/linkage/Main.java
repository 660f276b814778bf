/** Classes that no longer fit together, since Generate.java changes or deletes some after they are compiled. */
public class Main {
    /** Null, but not before the program runs. */
    static Object nothing;

    static void attempt(Runnable use) {
        for (int round = 0; round < 2; round++) {
            try {
                use.run();
                System.out.println("linked");
            } catch (LinkageError e) {
                // These messages describe HotSpot's class loaders and its verifier's state.
                boolean isDetailed = e instanceof IllegalAccessError || e instanceof VerifyError;
                System.out.println(isDetailed ? e.getClass().getName() : e.toString());
            } catch (NullPointerException e) {
                System.out.println("null");
            }
        }
    }

    static int log(String event) {
        System.out.println(event);
        return 0;
    }

    public static void main(String[] args) {
        nothing = args.length == 0 ? null : args;
        missingClasses();
        changedMembers();
        changedClasses();
        unverifiable();
    }

    static void missingClasses() {
        attempt(() -> new Deleted());
        attempt(() -> Deleted.method(log("the argument comes first")));
        attempt(() -> Deleted.field++);
        attempt(() -> Deleted.class.getName());
        attempt(() -> System.out.println(new Deleted[0].length));
        attempt(() -> new ExtendsDeleted());
        attempt(() -> System.out.println(nothing instanceof Deleted));
        attempt(() -> System.out.println((Deleted) nothing == null));
        attempt(() -> System.out.println((Object) "text" instanceof Deleted));
        attempt(() -> System.out.println(new MentionsDeleted().pass(null) == null));
        try {
            Deleted.method(0);
        } catch (NoClassDefFoundError e) {
            System.out.println(e.getCause() + " at line " + e.getStackTrace()[0].getLineNumber());
        }
    }

    static void changedMembers() {
        Changed changed = new Changed();
        attempt(() -> changed.deletedMethod(1, null));
        attempt(() -> ((Changed) nothing).deletedMethod(1, null));
        attempt(() -> changed.deletedField++);
        attempt(() -> changed.nowStaticField++);
        attempt(() -> Changed.nowInstanceField++);
        attempt(() -> changed.nowStaticMethod());
        attempt(() -> Changed.nowInstanceMethod());
        attempt(() -> changed.nowPrivateField++);
        attempt(() -> changed.nowPrivateMethod());
        attempt(() -> changed.nowFinalField++);
        attempt(() -> System.out.println(changed.nowFinalField));
        attempt(() -> ((Runnable) changed::nowPrivateMethod).run());
    }

    static void changedClasses() {
        attempt(() -> new NowAbstract());
        attempt(() -> ((Service) new Incomplete()).deletedMethod());
        attempt(() -> ((Template) new Incomplete()).deletedHook(0));
        attempt(() -> call(new NoLongerService()));
        attempt(() -> call(null));
    }

    /** The verifier lets any object pass for an interface, so only the call can notice. */
    static void call(NoLongerService service) {
        Service unchecked = service;
        unchecked.deletedMethod();
    }

    static void unverifiable() {
        attempt(() -> Underflows.run());
        attempt(() -> ForgesReference.run());
        attempt(() -> SkipsCast.run());
        attempt(() -> SkipsConstructor.run());
        attempt(() -> ConfusesArrays.run());
        attempt(() -> FallsOffTheEnd.run());
        attempt(() -> ThrowsString.run());
    }
}

class Deleted {
    static int field;

    static void method(int argument) {}
}

class ExtendsDeleted extends Deleted {}

class MentionsDeleted {
    Deleted field;

    Deleted pass(Deleted argument) {
        field = argument;
        return field;
    }
}

class Changed {
    int deletedField;
    int nowStaticField;
    static int nowInstanceField;
    int nowPrivateField;
    int nowFinalField;

    void deletedMethod(int number, String[] strings) {}

    void nowStaticMethod() {}

    static void nowInstanceMethod() {}

    void nowPrivateMethod() {}
}

class NowAbstract {}

interface Service {
    void deletedMethod();
}

abstract class Template {
    abstract long deletedHook(int argument);
}

class Incomplete extends Template implements Service {
    @Override
    public void deletedMethod() {}

    @Override
    long deletedHook(int argument) {
        return 0;
    }
}

class NoLongerService implements Service {
    @Override
    public void deletedMethod() {}
}

class Underflows {
    static void run() {}
}

class ForgesReference {
    static void run() {}
}

class SkipsCast {
    static void run() {}
}

class SkipsConstructor {
    static void run() {}
}

class ConfusesArrays {
    static void run() {}
}

class FallsOffTheEnd {
    static void run() {}
}

class ThrowsString {
    static void run() {}
}
