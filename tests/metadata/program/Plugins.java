package plugins;

/** Nothing in the program names these. */
public class Plugins {
    public static class Base {
        public String describe(int[] numbers) {
            return getClass().getSimpleName() + numbers.length;
        }
    }

    public static class Current extends Base {
        public static int size = Integer.getInteger("size", 3);
    }

    public static class Legacy extends Base {}

    public static class Conditional extends Base {}

    public static class Excluded extends Base {}

    public interface Service {}
}
