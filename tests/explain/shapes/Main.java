/** The golden files name its lines. */
public class Main {
    static Shape favourite;
    static boolean isTracing;
    static int writtenOnly;
    static int untouched;

    public static void main(String[] arguments) throws Exception {
        longWay(arguments.length);
        favourite = new Circle();
        if (arguments.length > 1) {
            favourite = new Square();
        }
        writtenOnly = describe(favourite);
        shared(arguments.length);
        if (isTracing) {
            deadHelper();
        }
        System.out.println(helper(arguments.length) + Clock.START + Table.SQUARES[arguments.length]);
        System.out.println(Main.class.getResourceAsStream("data/first.txt").read());
        System.out.println(Main.class.getResourceAsStream("data/second.txt").read());
        System.out.println(overloaded(1) + Table.UNIT.name().length() + new Counter().advance(arguments));
    }

    static int describe(Shape shape) {
        if (shape instanceof Triangle) {
            return new Triangle().corners();
        }
        return shape.corners() + shape.corners();
    }

    static void longWay(int count) {
        for (int i = 0; i < count; i++) shared(i);
    }

    static void shared(int count) {
        for (int i = 0; i < count; i++) System.out.println(i);
    }

    static int helper(int value) { return nested(value); }
    static int nested(int value) { return value; }
    static void deadHelper() {}
    static int overloaded(int value) { return value; }
    static int overloaded(long value) { return 0; }
}

interface Shape { int corners(); }
class Circle implements Shape { public int corners() { return 0; } }
class Square implements Shape { public int corners() { return 4; } }
class Triangle implements Shape { public int corners() { return 3; } }

abstract class Unit { abstract String name(); }
class Metre extends Unit { String name() { return "metre"; } }
class Clock { static final long START = System.nanoTime(); }
class Table {
    static final int[] SQUARES = {0, 1, 4};
    static Unit UNIT = new Metre();
}

class Counter {
    Object last;
    int step;

    int step() { return step; }

    int advance(Object[] items) {
        int count = 0;
        for (Object item : items) {
            last = item;
            count += step();
        }
        return last == null ? 0 : count;
    }
}
