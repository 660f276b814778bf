import java.util.function.IntUnaryOperator;

/** Uses many kinds of constants and instructions, so that damage to its class file reaches all of the builder. */
public class Mutant0000 implements Runnable {
    static final String NAME = "mutant";
    static final long[] TABLE = {1, 1L << 40};
    static int count = TABLE.length;
    private volatile double weight = 0.5;
    Object next;

    public static void start() {
        Runnable task = new Mutant0000();
        task.run();
    }

    public void run() {
        IntUnaryOperator scale = value -> (int) (value * weight);
        int[][] grid = new int[count][3];
        for (int index = 0; index < count; index++) {
            try {
                synchronized (this) {
                    grid[index][1] = scale.applyAsInt(index) / (int) TABLE[index];
                }
            } catch (ArithmeticException e) {
                next = e;
            } finally {
                weight += 1.5f;
            }
        }
        System.out.println(NAME + describe(next) + grid[0][1]);
    }

    private static String describe(Object value) {
        return switch (value) {
            case null -> "none";
            case String text when text.length() > count -> text;
            case Integer number -> switch (number) { case 1, 2, 3 -> "few"; case 1000 -> "many"; default -> "some"; };
            default -> ((Throwable) value).getMessage();
        };
    }
}
