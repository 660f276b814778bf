import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;

final class Immutables {
    private record Node(Node left, int key, int priority, Node right) {}

    private record Vector(double x, double y, double z) {
        Vector minus(Vector other) {
            return new Vector(x - other.x, y - other.y, z - other.z);
        }

        Vector scaled(double factor) {
            return new Vector(x * factor, y * factor, z * factor);
        }

        double dot(Vector other) {
            return x * other.x + y * other.y + z * other.z;
        }

        Vector unit() {
            return scaled(1 / Math.sqrt(dot(this)));
        }
    }

    private record Hit(double distance, Vector normal) {}

    private record Sphere(Vector center, double radius) {
        Optional<Hit> hit(Vector direction) {
            double along = center.dot(direction);
            Vector offset = center.minus(direction.scaled(along));
            double inside = radius * radius - offset.dot(offset);
            if (inside < 0) {
                return Optional.empty();
            }
            double distance = along - Math.sqrt(inside);
            return Optional.of(new Hit(distance, direction.scaled(distance).minus(center).unit()));
        }
    }

    private enum Direction { NORTH, EAST, SOUTH, WEST }

    private record Cell(int x, int y) {}

    private sealed interface Event {}

    private record Move(Direction direction, int steps) implements Event {}

    private record Jump(Cell target) implements Event {}

    private record Drop(Object item) implements Event {}

    /** Inserts into a treap by copying paths, so that most nodes die young. */
    static LongSupplier persistentTree(Input input) {
        int[] keys = input.ints(input.size(30_000)).toArray();
        return () -> {
            Node tree = null;
            long sum = 0;
            for (int key : keys) {
                tree = insert(tree, key, key * 0x9e3779b9);
                sum += tree.key();
            }
            return sum;
        };
    }

    private static Node insert(Node node, int key, int priority) {
        if (node == null) {
            return new Node(null, key, priority, null);
        }
        if (key < node.key) {
            Node left = insert(node.left, key, priority);
            return left.priority > node.priority
                    ? new Node(left.left, left.key, left.priority, new Node(left.right, node.key, node.priority, node.right))
                    : new Node(left, node.key, node.priority, node.right);
        }
        Node right = insert(node.right, key, priority);
        return right.priority > node.priority
                ? new Node(new Node(node.left, node.key, node.priority, right.left), right.key, right.priority, right.right)
                : new Node(node.left, node.key, node.priority, right);
    }

    /** Casts rays at spheres, with a new vector for each step of the arithmetic. */
    static LongSupplier rays(Input input) {
        Sphere[] spheres = new Sphere[24];
        Arrays.setAll(spheres, _ -> new Sphere(
                new Vector(input.nextDouble(-8, 8), input.nextDouble(-8, 8), input.nextDouble(15, 30)), input.nextDouble(1, 3)));
        int side = input.size(250);
        return () -> {
            double light = 0;
            for (int pixel = 0; pixel < side * side; pixel++) {
                Vector direction = new Vector(pixel % side - side / 2, pixel / side - side / 2, side).unit();
                Hit nearest = null;
                for (Sphere sphere : spheres) {
                    Optional<Hit> hit = sphere.hit(direction);
                    if (hit.isPresent() && (nearest == null || hit.get().distance() < nearest.distance())) {
                        nearest = hit.get();
                    }
                }
                light += nearest == null ? 0 : Math.abs(nearest.normal().dot(new Vector(1, 2, -3).unit()));
            }
            return (long) (light * 1000);
        };
    }

    /** Replays events with pattern switches, into a map whose keys are records. */
    static LongSupplier events(Input input) {
        Event[] events = new Event[input.size(200_000)];
        Arrays.setAll(events, i -> switch (input.nextInt(8)) {
            case 0 -> new Jump(new Cell(input.nextInt(60), input.nextInt(60)));
            case 1 -> new Drop("item " + i % 100);
            case 2 -> new Drop(input.nextBoolean() ? (Object) i : Direction.values()[i % 4]);
            default -> new Move(Direction.values()[input.nextInt(4)], input.nextInt(4));
        });
        return () -> {
            Map<Cell, Integer> piles = new HashMap<>();
            Cell at = new Cell(0, 0);
            for (Event event : events) {
                switch (event) {
                    case Move(_, int steps) when steps == 0 -> {}
                    case Move(Direction direction, int steps) -> at = switch (direction) {
                        case NORTH -> new Cell(at.x(), at.y() + steps);
                        case EAST -> new Cell(at.x() + steps, at.y());
                        case SOUTH -> new Cell(at.x(), at.y() - steps);
                        case WEST -> new Cell(at.x() - steps, at.y());
                    };
                    case Jump(Cell target) -> at = target;
                    case Drop(String name) -> piles.merge(at, name.length(), Integer::sum);
                    case Drop(Integer count) -> piles.put(at, count);
                    case Drop _ -> piles.remove(at);
                }
            }
            return piles.values().stream().mapToLong(pile -> pile).sum() + at.x();
        };
    }
}
