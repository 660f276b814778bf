import java.util.Arrays;
import java.util.Random;
import java.util.function.LongSupplier;

final class Numbers {
    /** Sieves for each number's least prime factor, then counts factors. */
    static LongSupplier sieve(Random random) {
        int limit = 1_000_000 + random.nextInt(1000);
        return () -> {
            int[] leastFactor = new int[limit];
            for (int prime = 2; prime * prime < limit; prime++) {
                if (leastFactor[prime] != 0) {
                    continue;
                }
                for (int multiple = prime * prime; multiple < limit; multiple += prime) {
                    if (leastFactor[multiple] == 0) {
                        leastFactor[multiple] = prime;
                    }
                }
            }
            int[] factorCount = new int[limit];
            long sum = 0;
            for (int n = 2; n < limit; n++) {
                factorCount[n] = leastFactor[n] == 0 ? 1 : 1 + factorCount[n / leastFactor[n]];
                sum += factorCount[n];
            }
            return sum;
        };
    }

    static LongSupplier matrixProduct(Random random) {
        double[][] left = matrix(random, 256);
        double[][] right = matrix(random, 256);
        return () -> Arrays.deepHashCode(multiply(left, right));
    }

    private static double[][] matrix(Random random, int size) {
        double[][] rows = new double[size][];
        Arrays.setAll(rows, _ -> random.doubles(size).toArray());
        return rows;
    }

    private static double[][] multiply(double[][] left, double[][] right) {
        int size = left.length;
        double[][] product = new double[size][size];
        for (int i = 0; i < size; i++) {
            for (int k = 0; k < size; k++) {
                for (int j = 0; j < size; j++) {
                    product[i][j] += left[i][k] * right[k][j];
                }
            }
        }
        return product;
    }
}
