package checks.deep;

public class Deep {
    public static final boolean WANTED = Deep.class.desiredAssertionStatus();

    public static void check() {
        Nested.check();
    }

    private static class Nested {
        static void check() {
            assert false : "deep";
        }
    }
}
