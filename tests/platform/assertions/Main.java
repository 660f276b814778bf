public class Main {
    interface Check {
        default void run() {
            assert false : "in an interface";
        }
    }

    public static void main(String[] arguments) {
        show(() -> {
            assert arguments.length > 0 : "in Main";
        });
        show(new Check() {}::run);
        show(checks.Shallow::check);
        show(checks.deep.Deep::check);
        System.out.println(Main.class.desiredAssertionStatus() + " " + checks.deep.Deep.WANTED);
    }

    static void show(Runnable check) {
        try {
            check.run();
            System.out.println("passed");
        } catch (AssertionError failure) {
            System.out.println(failure);
        }
    }
}
