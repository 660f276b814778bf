import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.LongSupplier;

final class Numbers {
    /** Sieves for each number's least prime factor, then counts factors. */
    static LongSupplier sieve(Input input) {
        int limit = input.size(1_000_000) + input.nextInt(1000);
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

    static LongSupplier matrixProduct(Input input) {
        double[][] left = matrix(input, input.size(256));
        double[][] right = matrix(input, left.length);
        return () -> Arrays.deepHashCode(multiply(left, right));
    }

    /** Maps and reductions over arrays that fit in the cache. */
    static LongSupplier arrayLoops(Input input) {
        int length = input.size(4000);
        int[] left = input.ints(length).toArray();
        int[] right = input.ints(length).toArray();
        double[] weights = input.doubles(length).toArray();
        byte[] key = input.bytes(length);
        return () -> {
            int[] mixed = new int[length];
            double[] totals = new double[length];
            byte[] masked = new byte[length];
            long sum = 0;
            for (int round = 0; round < 300; round++) {
                sum += mix(mixed, left, right, round) + addScaled(totals, weights, round) + mask(masked, key, round);
            }
            return sum;
        };
    }

    private static long mix(int[] mixed, int[] left, int[] right, int round) {
        for (int i = 0; i < mixed.length; i++) {
            mixed[i] = left[i] * round + (right[i] >> 3);
        }
        int largest = Integer.MIN_VALUE;
        for (int value : mixed) {
            largest = Math.max(largest, value);
        }
        int product = 0;
        for (int i = 0; i < mixed.length; i++) {
            product += mixed[i] * right[i];
        }
        return (long) largest + product;
    }

    private static long addScaled(double[] totals, double[] weights, double factor) {
        for (int i = 0; i < totals.length; i++) {
            totals[i] += factor * weights[i];
        }
        return (long) totals[totals.length / 2];
    }

    private static long mask(byte[] masked, byte[] key, int round) {
        for (int i = 0; i < masked.length; i++) {
            masked[i] = (byte) (masked[i] + round ^ key[i]);
        }
        return masked[round];
    }

    /** Modular powers, a factorial, and its way to decimal digits and back. */
    static LongSupplier bigIntegers(Input input) {
        BigInteger modulus = new BigInteger(input.size(1024), input).setBit(0);
        BigInteger base = new BigInteger(input.size(1000), input);
        int last = input.size(3000);
        return () -> {
            BigInteger power = base;
            for (int round = 0; round < 4; round++) {
                power = power.modPow(base, modulus).add(BigInteger.TWO);
            }
            BigInteger factorial = BigInteger.ONE;
            for (int n = 2; n <= last; n++) {
                factorial = factorial.multiply(BigInteger.valueOf(n));
            }
            return new BigInteger(factorial.toString()).pow(2).mod(modulus).add(power.gcd(modulus)).hashCode();
        };
    }

    static double[][] matrix(Input input, int size) {
        double[][] rows = new double[size][];
        Arrays.setAll(rows, _ -> input.doubles(size).toArray());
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
