/** Uses classes that were changed after it was compiled: `changed` holds their later versions. */
public class Main {
    public static void main(String[] arguments) {
        attempt("removed method", () -> new Members().removed(1, new String[0]));
        attempt("removed field", () -> new Members().removedField = null);
        attempt("removed constructor", () -> new Members(1L));
        attempt("inherited constructor", () -> new Child(1));
        attempt("private method", () -> new Members().nowPrivate());
        attempt("private field", () -> new Members().privateField++);
        attempt("protected method", () -> new other.Library().nowProtected());
        attempt("package method", () -> new other.Library().nowPackagePrivate());
        attempt("hidden class", () -> new other.NowHidden());
        attempt("moved up", () -> new Child().movedUp());
        attempt("new override", () -> new Grandchild().callSuper());
        attempt("now an interface", () -> NowInterface.run());
        attempt("now a class", () -> NowClass.run());
        attempt("final superclass", () -> new ExtendsFinal());
        attempt("final method", () -> new OverridesFinal());
        attempt("sealed superclass", () -> new ExtendsSealed());
        attempt("interface as superclass", () -> new ExtendsInterface());
        attempt("class as interface", () -> new ImplementsClass());
        attempt("hidden superclass", () -> new ExtendsHidden());
        attempt("new default", () -> ((Left) new Both()).fromDefault());
        attempt("lost default", () -> ((Left) new Both()).nowAbstract());
        attempt("unimplemented", () -> ((Plain) new Lacks()).nowAbstract());
        attempt("instance call on an interface", () -> ((NowInterface) null).call());
        attempt("interface call on a class", () -> ((NowClass) null).call());
        attempt("abstract again", () -> ((Parent) new Concrete()).reabstracted());
        attempt("abstract super", () -> new Concrete().callSuper());
        attempt("conflicting defaults", () -> ((Left) new Both()).conflict());
    }

    static void attempt(String name, Runnable action) {
        System.out.print(name + ": ");
        try {
            action.run();
        } catch (LinkageError error) {
            System.out.println(error);
        }
    }
}

class Grandchild extends Child { void callSuper() { super.overridden(); } }
class ExtendsFinal extends NowFinal {}
class OverridesFinal extends Members { void nowFinal() {} }
class ExtendsSealed extends NowSealed {}
class ExtendsInterface extends NowInterface {}
class ImplementsClass implements NowClass {}
class ExtendsHidden extends other.NowHidden {}
class Lacks implements Plain {}
class Both implements Left, Right {}
class Concrete extends Middle { void callSuper() { super.reabstracted(); } }
