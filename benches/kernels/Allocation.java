import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;

final class Allocation {
    private record Point(double x, double y) {
        Point plus(Point other) {
            return new Point(x + other.x, y + other.y);
        }

        Point times(double factor) {
            return new Point(x * factor, y * factor);
        }
    }

    private record Tree(Tree left, Tree right) {
        static Tree ofDepth(int depth) {
            return depth == 0 ? new Tree(null, null) : new Tree(ofDepth(depth - 1), ofDepth(depth - 1));
        }

        int size() {
            return left == null ? 1 : 1 + left.size() + right.size();
        }
    }

    /** Small lists of small objects that die at once; some never leave their method. */
    static LongSupplier shortLived(Input input) {
        int[] lengths = input.ints(input.size(60_000), 1, 24).toArray();
        return () -> {
            double total = 0;
            for (int length : lengths) {
                List<Point> path = new ArrayList<>();
                Point position = new Point(0, 0);
                for (int step = 0; step < length; step++) {
                    position = position.plus(new Point(step, length).times(0.5));
                    path.add(position);
                }
                for (Point point : path) {
                    total += point.x() - point.y();
                }
            }
            return (long) total;
        };
    }

    /**
     * Replaces every tree of a forest of two million nodes. A repeat allocates enough that its time
     * includes collections, which copy live nodes and find references from old objects to young ones.
     */
    static LongSupplier longLived(Input input) {
        int[] depths = input.ints(input.size(1024), 9, 12).toArray();
        Tree[] forest = new Tree[depths.length];
        Arrays.setAll(forest, i -> Tree.ofDepth(depths[i]));
        return () -> {
            long sum = 0;
            for (int i = 0; i < forest.length; i++) {
                sum += forest[i].size();
                forest[i] = Tree.ofDepth(depths[i]);
                sum += Tree.ofDepth(depths[i] + 1).size();
            }
            return sum;
        };
    }
}
