import java.util.Arrays;
import java.util.function.LongSupplier;

final class Calls {
    private interface Shape {
        long area();
    }

    private abstract static class Figure implements Shape {
        final int size;

        Figure(int size) {
            this.size = size;
        }

        int corners() {
            return 0;
        }
    }

    private static final class Circle extends Figure {
        Circle(int size) {
            super(size);
        }

        @Override
        public long area() {
            return 355L * size * size / 113;
        }
    }

    private static class Square extends Figure {
        Square(int size) {
            super(size);
        }

        @Override
        public long area() {
            return (long) size * size;
        }

        @Override
        int corners() {
            return 4;
        }
    }

    private static final class HalfSquare extends Square {
        HalfSquare(int size) {
            super(size);
        }

        @Override
        public long area() {
            return super.area() / 2;
        }

        @Override
        int corners() {
            return 3;
        }
    }

    private record Rectangle(int width, int height) implements Shape {
        @Override
        public long area() {
            return (long) width * height;
        }
    }

    /** Three call sites: a virtual one, an interface one that meets four classes, and one that meets one. */
    static LongSupplier dispatch(Input input) {
        Figure[] figures = new Figure[input.size(1000)];
        Arrays.setAll(figures, i -> switch (input.nextInt(3)) {
            case 0 -> new Circle(i);
            case 1 -> new Square(i);
            default -> new HalfSquare(i);
        });
        Shape[] rectangles = new Shape[figures.length];
        Arrays.setAll(rectangles, i -> new Rectangle(i, input.nextInt(100)));
        Shape[] mixed = new Shape[figures.length];
        Arrays.setAll(mixed, i -> input.nextInt(4) == 0 ? rectangles[i] : figures[i]);
        return () -> {
            long sum = 0;
            for (int round = 0; round < 1000; round++) {
                for (int i = 0; i < figures.length; i++) {
                    sum = sum * 3 + figures[i].corners() + mixed[i].area() + rectangles[i].area();
                }
            }
            return sum;
        };
    }

    /** Backtracking (eleven queens, on a board with a hole in each row) and plain double recursion. */
    static LongSupplier recursion(Input input) {
        int[] rows = input.ints(11, 0, 11).map(hole -> 0x7ff & ~(1 << hole)).toArray();
        int n = 20 + input.size(10);
        return () -> placements(rows, 0, 0, 0, 0) + fibonacci(n);
    }

    private static long placements(int[] rows, int row, int columns, int rising, int falling) {
        if (row == rows.length) {
            return 1;
        }
        long count = 0;
        for (int free = rows[row] & ~(columns | rising | falling); free != 0; free &= free - 1) {
            int queen = free & -free;
            count += placements(rows, row + 1, columns | queen, (rising | queen) << 1, (falling | queen) >> 1);
        }
        return count;
    }

    private static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }
}
