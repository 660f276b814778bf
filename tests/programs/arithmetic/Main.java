/** Every numeric bytecode, on operands that the builder can fold and on ones that it cannot. */
public class Main {
    /** Zero, but not before the program runs. */
    static int zero;

    static final int[] INTS = {
        0, 1, -1, 2, -2, 3, 7, -7, 31, 32, 33, 63, 64, 65, 127, 128, -129, 255, 32768, 65535, 65536, 16777217,
        Integer.MAX_VALUE, Integer.MIN_VALUE, Integer.MIN_VALUE + 1,
    };
    static final long[] LONGS = {
        0, 1, -1, 2, -3, 10, 64, 1L << 31, 1L << 32, -(1L << 32), (1L << 53) + 1, 0x7fffffbfffffffffL,
        0x123456789abcdef0L, Long.MAX_VALUE, Long.MIN_VALUE, Long.MIN_VALUE + 1,
    };
    static final double[] DOUBLES = {
        0.0, -0.0, 1.0, -1.0, 0.1, 0.5, -2.5, 5.5, 300.7, 1e-40, 2147483647.5, -2147483649.0, 9.3e18, -9.3e18, 1e39,
        Double.MIN_VALUE, Double.MAX_VALUE, Float.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY,
        Double.NaN,
    };

    public static void main(String[] args) {
        zero = args.length;
        for (int x : INTS) {
            x += zero;
            convert(x);
            byConstants(x);
            switches(x);
            for (int y : INTS) {
                ints(x, y + zero);
            }
        }
        for (long x : LONGS) {
            x += zero;
            convert(x);
            byConstants(x);
            for (long y : LONGS) {
                longs(x, y + zero);
            }
        }
        for (double x : DOUBLES) {
            x *= 1 - zero;
            convert(x);
            convert((float) x);
            for (double y : DOUBLES) {
                doubles(x, y);
                floats((float) x, (float) y);
            }
        }
        foldable();
        stackShuffles();
        increments(zero);
        rotatingLoop(zero + 10);
    }

    static void print(long... values) {
        StringBuilder line = new StringBuilder();
        for (long value : values) {
            line.append(value).append(' ');
        }
        System.out.println(line);
    }

    static long bits(double x) {
        return Double.doubleToLongBits(x);
    }

    static long bits(float x) {
        return Float.floatToIntBits(x);
    }

    static long flags(boolean... conditions) {
        long flags = 0;
        for (boolean condition : conditions) {
            flags = flags << 1 | (condition ? 1 : 0);
        }
        return flags;
    }

    static void ints(int x, int y) {
        print(x + y, x - y, x * y, x & y, x | y, x ^ y, x << y, x >> y, x >>> y,
                flags(x == y, x != y, x < y, x <= y, x > y, x >= y, x == 0, x != 0, x < 0, x <= 0, x > 0, x >= 0));
        try {
            print(x / y);
        } catch (ArithmeticException e) {
            System.out.println(e);
        }
        try {
            print(x % y);
        } catch (ArithmeticException e) {
            System.out.println(e);
        }
    }

    static void longs(long x, long y) {
        print(x + y, x - y, x * y, x & y, x | y, x ^ y, x << y, x >> y, x >>> y,
                flags(x == y, x != y, x < y, x <= y, x > y, x >= y));
        try {
            print(x / y);
        } catch (ArithmeticException e) {
            System.out.println(e);
        }
        try {
            print(x % y);
        } catch (ArithmeticException e) {
            System.out.println(e);
        }
    }

    static void floats(float x, float y) {
        print(bits(x + y), bits(x - y), bits(x * y), bits(x / y), bits(x % y), bits(x * y + x),
                flags(x == y, x != y, x < y, x <= y, x > y, x >= y, !(x < y), !(x <= y), !(x > y), !(x >= y)));
    }

    static void doubles(double x, double y) {
        print(bits(x + y), bits(x - y), bits(x * y), bits(x / y), bits(x % y), bits(x * y + x),
                flags(x == y, x != y, x < y, x <= y, x > y, x >= y, !(x < y), !(x <= y), !(x > y), !(x >= y)));
    }

    static void convert(int x) {
        print(-x, ~x, (byte) x, (char) x, (short) x, (byte) (char) x, (char) (byte) x, bits((float) x), bits((double) x));
    }

    static void convert(long x) {
        print(-x, ~x, (int) x, (short) x, bits((float) x), bits((double) x));
    }

    static void convert(float x) {
        print(bits(-x), (int) x, (long) x, (char) x, (byte) x, bits((double) x),
                bits(x + 0f), bits(x * 0f), bits(x * 1f), bits(x / 2f), bits(0f - x), bits(x - x), flags(x == x));
    }

    static void convert(double x) {
        print(bits(-x), (int) x, (long) x, (char) x, (short) x, bits((float) x),
                bits(x + 0.0), bits(x * 0.0), bits(x * 1.0), bits(x / 3), bits(0.0 - x), bits(x - x), flags(x == x));
    }

    /** These invite strength reduction. */
    static void byConstants(int x) {
        print(x / 1, x / -1, x / 2, x / -2, x / 7, x / 16, x / Integer.MIN_VALUE, x % 1, x % -1, x % 2, x % -8, x % 10,
                x % Integer.MIN_VALUE, x * -1, x * 8, x * 31, x << 32, x >> 33, x >>> -1, x << 24 >> 24, x << 5 | x >>> 27,
                flags(x + 1 > x, x - 1 < x, -x < 0));
    }

    static void byConstants(long x) {
        print(x / 1, x / -1, x / 2, x / -4, x / 10, x / Long.MIN_VALUE, x % -1, x % 4, x % 1000000007L, x * -1, x * 9,
                x << 64, x << 32, x >> 65, x >>> -1, x & 0xffffffffL, flags(x + 1 > x, -x < 0));
    }

    static void switches(int x) {
        int dense = switch (x) {
            case -2, -1 -> 1;
            case 0 -> 2;
            case 2 -> 3;
            case 3 -> 4;
            default -> 5;
        };
        int sparse = switch (x) {
            case Integer.MIN_VALUE -> 1;
            case -129 -> 2;
            case 64, 65536 -> 3;
            case Integer.MAX_VALUE -> 4;
            default -> 5;
        };
        int lowest = switch (x) {
            case Integer.MIN_VALUE -> 1;
            case Integer.MIN_VALUE + 1 -> 2;
            case Integer.MIN_VALUE + 2 -> 3;
            default -> 4;
        };
        int highest = switch (x) {
            case Integer.MAX_VALUE - 2 -> 1;
            case Integer.MAX_VALUE - 1 -> 2;
            case Integer.MAX_VALUE -> 3;
            default -> 4;
        };
        int fallen = 0;
        switch (x) {
            case 31:
                fallen += 1;
            default:
                fallen += 10;
            case 32:
                fallen += 100;
                break;
            case 33:
                fallen += 1000;
        }
        switch (x) {
            default:
                fallen++;
        }
        // "Aa" and "BB" have the same hash code.
        int named = switch (x < 0 ? "Aa" : x > 64 ? "BB" : "C#") {
            case "Aa" -> 1;
            case "BB" -> 2;
            default -> 3;
        };
        print(dense, sparse, lowest, highest, fallen, named);
    }

    /** javac folds nothing here, since the locals are not final. */
    static void foldable() {
        int min = Integer.MIN_VALUE, minusOne = -1, distance = 65, none = 0;
        long longMin = Long.MIN_VALUE, odd = 0x7fffffbfffffffffL;
        double nan = Double.NaN, negativeZero = -0.0, huge = 1e300;
        float two = 2f;
        print(min / minusOne, min % minusOne, -min, min >> distance, min >>> distance, minusOne << distance,
                longMin / minusOne, longMin % minusOne, longMin >> distance, longMin >>> distance, bits((float) odd));
        print((int) nan, (long) nan, (int) huge, (long) -huge, (char) huge, (byte) huge, bits((float) huge),
                bits(negativeZero + 0.0), bits(1 / negativeZero), bits(huge % 7), bits(-5.5f % two), bits(two % none),
                flags(nan == nan, nan != nan, nan < 0, nan >= 0, !(nan > 0), negativeZero == 0, negativeZero < 0));
        try {
            int unused = min / none;
        } catch (ArithmeticException e) {
            System.out.println(e);
        }
    }

    static long staticLong;
    int intField;
    long longField;
    double doubleField;

    /** Assignments that are used as values need each form of dup. */
    static void stackShuffles() {
        Main object = new Main();
        int[] ints = new int[2];
        long[] longs = new long[2];
        byte[] bytes = {(byte) 250};
        char[] chars = {'\uffff'};
        short[] shorts = {Short.MAX_VALUE};
        float[] floats = {1.5f};
        double[] doubles = {2.5};
        print(object.intField = 5 + zero, object.intField++, ints[zero] = 7, ints[zero]++, ints[0], staticLong = 9,
                staticLong--, object.longField = 11, object.longField++, longs[zero + 1] = 13, longs[1]--, longs[1]);
        print(bytes[zero] += 200, bytes[0] >>>= 1, ++chars[zero], shorts[zero]++, shorts[0], bits(floats[zero] *= 2),
                bits(doubles[zero]--), bits(object.doubleField += doubles[0]), object.intField, object.longField);
        bits(1.0);
    }

    static void increments(int x) {
        x += 127;
        x -= 128;
        print(x);
        x += 32767;
        x -= 129;
        print(x++ + ++x, x-- - --x, x);
    }

    /** The loop's variables trade places, so they must be copied in parallel. */
    static void rotatingLoop(int rounds) {
        long a = 1, b = 2, c = 3;
        double p = 0.5, q = 4;
        for (int i = 0; i < rounds; i++) {
            long first = a;
            a = b;
            b = c;
            c = first;
            if (i % 3 == 0) {
                continue;
            }
            double old = p;
            p = q;
            q = old + a;
        }
        print(a, b, c, bits(p), bits(q));
    }
}
