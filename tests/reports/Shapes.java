import java.util.ArrayList;
import java.util.List;

/** What the tests of the reports build. The loops keep methods from being inlined before the analysis. */
public class Shapes {
    interface Shape {
        long area(int scale);
    }

    record Square(int side) implements Shape {
        public long area(int scale) {
            long area = 0;
            for (int row = 0; row < side * scale; row++) area += side * scale;
            return area;
        }
    }

    record Triangle(int side) implements Shape {
        public long area(int scale) {
            long area = 0;
            for (int row = 0; row < side * scale; row++) area += row;
            return area;
        }
    }

    static class Table {
        static final long[] SQUARES = new long[5000];

        static {
            for (int index = 0; index < SQUARES.length; index++) SQUARES[index] = (long) index * index;
        }
    }

    static class Clock {
        static final long START = System.nanoTime();
    }

    public static void main(String[] arguments) throws Exception {
        List<Shape> shapes = new ArrayList<>();
        shapes.add(new Square(arguments.length + 2));
        shapes.add(new Triangle(arguments.length + 3));
        System.out.println(total(shapes) + gate(arguments.length + 3) + shared(arguments.length));
        System.out.println(Clock.START <= System.nanoTime());
        System.out.println(Shapes.class.getMethod("reflected").invoke(null));
    }

    public static String reflected() throws Exception {
        return new String(Shapes.class.getResourceAsStream("note.txt").readAllBytes());
    }

    static long total(List<Shape> shapes) {
        long total = 0;
        for (Shape shape : shapes) total += shape.area(shapes.size());
        return total;
    }

    static long gate(int count) {
        long sum = 0;
        for (int index = 0; index < count; index++) sum += behind(index) + shared(index);
        return sum;
    }

    static long behind(int count) {
        long sum = 0;
        for (int index = 0; index < count; index++) sum += Table.SQUARES[index];
        return sum;
    }

    static long shared(int count) {
        long product = 1;
        for (int index = 1; index < count; index++) product *= index;
        return product;
    }
}
