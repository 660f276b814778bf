import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/** The tests find their lines by the comments. */
public class Main {
    static final int LIMIT = 3;
    static int visits;
    static String greeting = "hello";

    enum Colour { RED, GREEN }

    static class Shape {
        int id;
    }

    static class Point extends Shape {
        final int x;
        final double y;
        String label;
        Point next;

        Point(int x, double y) {
            this.x = x;
            this.y = y;
        }

        int twice() {
            return 2 * x; // twice
        }

        int scaled(int factor) {
            visits++; // scaled
            return twice() * factor; // calls twice
        }
    }

    public static void main(String[] args) {
        switch (args[0]) {
            case "lifetimes" -> Lifetimes.run();
            case "spin" -> Spin.run(args.length);
            case "fail" -> fail(args[0]);
            default -> tour(args.length, args[0]); // calls tour
        }
    }

    static void tour(int one, String word) {
        values(one, word); // calls values
        System.out.println(sum(one + 2)); // calls sum
        System.out.println(guarded(null) + guarded(word)); // calls guarded
        IntUnaryOperator shift = value -> {
            return value + one; // in lambda
        };
        System.out.println(Apply.twice(shift, 40)); // calls lambda
        Apply.all(() -> {
            System.out.println(word + one + word.repeat(one) + word.strip()); // in task
        }, () -> {
            visits++; // in small task
        });
        System.out.println(many(one, 2L, 3.5, 4, 5, 6, 7, 8, word));
    }

    static void values(int one, String word) {
        boolean flag = word instanceof String;
        byte small = (byte) -one;
        char letter = word.charAt(0);
        short medium = (short) (300 * one);
        long large = (long) one << 40;
        float single = one / 4f;
        double real = one * -2.5;
        int constant = 42;
        String wide = word + "\u20ac" + greeting.substring(5 * one);
        int[] numbers = {one, 2, 3};
        String[] words = {word, null, "literal"};
        long[][] grid = {{one, 2}, {3}};
        int[] missing = null;
        Point point = new Point(3 * one, 0.5);
        point.label = word;
        point.next = point;
        Shape shape = point;
        Object boxed = 1000 * one;
        Colour colour = Colour.values()[one];
        List<String> list = new ArrayList<>(List.of(word, "b"));
        Map<String, Integer> map = new HashMap<>();
        map.put(word, one);
        System.gc();
        System.out.println(point.scaled(one + 1)); // values
    }

    static void fail(String reason) {
        throw new IllegalStateException(reason); // throws
    }

    static int sum(int count) {
        int total = 0; // sum 1
        for (int i = 0; i < count; i++) { // sum 2
            int square = i * i; // sum 3
            total += square; // sum 4
        }
        return total; // sum 5
    }

    static int guarded(String text) {
        int[] witness = {7};
        try {
            return text.length(); // may fail
        } catch (NullPointerException failure) {
            System.out.println(failure.getMessage()); // caught
            return -1;
        } finally {
            visits++; // finally
        }
    }

    static double many(int a, long b, double c, int d, int e, int f, int g, int h, String i) {
        System.out.println(i); // many
        return a + b + c + d + e + f + g + h + i.length();
    }

    static class Apply {
        static void all(Runnable... tasks) {
            for (Runnable task : tasks) {
                task.run(); // runs a task
            }
        }

        static int twice(IntUnaryOperator function, int value) {
            int once = function.applyAsInt(value); // applies
            return function.applyAsInt(once);
        }
    }
}
