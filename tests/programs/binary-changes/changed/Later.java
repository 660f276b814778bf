class Members {
    private int privateField;
    private void nowPrivate() {}
    final void nowFinal() {}
}

class Parent {
    Parent() {}
    Parent(int inherited) {}
    void movedUp() { System.out.println("in Parent"); }
    void overridden() { System.out.println("in Parent"); }
    void reabstracted() { System.out.println("in Parent"); }
}

class Child extends Parent { void overridden() { System.out.println("in Child"); } }
abstract class Middle extends Parent { abstract void reabstracted(); }
interface NowInterface { static void run() {} default void call() {} }
class NowClass { static void run() {} void call() {} }
final class NowFinal {}
sealed class NowSealed {}
final class Permitted extends NowSealed {}
interface Top { default void fromDefault() { System.out.println("in Top"); } }

interface Left extends Top {
    void nowAbstract();
    default void conflict() {}
}

interface Right { default void conflict() {} }
interface Plain { void nowAbstract(); }
