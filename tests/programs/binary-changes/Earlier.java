class Members {
    String[] removedField;
    int privateField;
    Members() {}
    Members(long removed) {}
    void removed(int number, String[] texts) {}
    void nowPrivate() {}
    void nowFinal() {}
}

class Parent {
    void overridden() {}
    void reabstracted() {}
}

class Child extends Parent {
    Child() {}
    Child(int removed) {}
    void movedUp() {}
}

abstract class Middle extends Parent {}
class NowInterface { static void run() {} void call() {} }
interface NowClass { static void run() {} default void call() {} }
class NowFinal {}
class NowSealed {}

interface Left {
    default void fromDefault() {}
    default void nowAbstract() {}
    default void conflict() {}
}

interface Right {}
interface Plain { default void nowAbstract() {} }
