/** The special cases of Math's functions, and arguments whose last bit StrictMath rounds otherwise than HotSpot. */
public class Main {
    static final double[] SPECIAL = {
        0.0, -0.0, 1, -1, 2, -2, 3, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.MAX_VALUE
    };

    static class Early { static final double SINE = Math.sin(0.7), POWER = Math.pow(1.1, 20.3); }

    public static void main(String[] arguments) {
        for (double x : SPECIAL) {
            System.out.println((float) Math.sin(x) + " " + (float) Math.cos(x) + " " + (float) Math.tan(x));
            System.out.println((float) Math.exp(x) + " " + (float) Math.log(x));
            for (double y : SPECIAL) {
                System.out.print((float) Math.pow(x, y) + " ");
            }
            System.out.println();
        }
        double zero = arguments.length;
        System.out.println(Math.tan(zero + 2.2) + " " + Math.exp(zero + 1) + " " + Math.pow(zero + 10, 22));
        java.util.Random random = new java.util.Random(1);
        long roots = 0;
        for (int count = 0; count < 10_000; count++) {
            roots = 31 * roots + Double.doubleToLongBits(Math.pow(random.nextDouble(), zero + 0.5));
        }
        System.out.println(roots + " " + Math.pow(-zero, 0.5) + " " + Math.pow(zero + Double.NEGATIVE_INFINITY, 0.5));
        System.out.println((Early.SINE == Math.sin(zero + 0.7)) + " " + (Early.POWER == Math.pow(zero + 1.1, 20.3)));
        System.out.println(new Object() {}.getClass().getEnclosingMethod());
    }
}
