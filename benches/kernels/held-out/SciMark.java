import java.util.Arrays;
import java.util.function.LongSupplier;
import jnt.scimark2.FFT;
import jnt.scimark2.LU;
import jnt.scimark2.MonteCarlo;
import jnt.scimark2.SOR;
import jnt.scimark2.SparseCompRow;

/** Calls the five kernels of NIST's SciMark 2, at the sizes of its small set. */
final class SciMark {
    static LongSupplier fft(Input input) {
        double[] signal = input.doubles(2 * Integer.highestOneBit(input.size(1024))).toArray();
        return () -> {
            double[] data = signal.clone();
            for (int round = 0; round < 50; round++) {
                FFT.transform(data);
                FFT.inverse(data);
            }
            // Sines may differ in their last bit.
            return Math.round(data[1] * 1e6);
        };
    }

    static LongSupplier sor(Input input) {
        double[][] start = Numbers.matrix(input, input.size(100));
        return () -> {
            double[][] grid = copy(start);
            SOR.execute(1.25, grid, 100);
            return Arrays.hashCode(grid[1]);
        };
    }

    static LongSupplier monteCarlo(Input input) {
        int samples = input.size(200_000);
        return () -> Double.doubleToLongBits(MonteCarlo.integrate(samples));
    }

    static LongSupplier sparse(Input input) {
        int size = input.size(1000);
        int perRow = 5;
        double[] vector = input.doubles(size).toArray();
        double[] values = input.doubles(perRow * size).toArray();
        int[] rowStarts = new int[size + 1];
        Arrays.setAll(rowStarts, row -> row * perRow);
        int[] columns = new int[values.length];
        Arrays.setAll(columns, i -> i % perRow * Math.max(1, i / perRow / perRow));
        return () -> {
            double[] product = new double[size];
            SparseCompRow.matmult(product, values, rowStarts, columns, vector, 500);
            return Arrays.hashCode(product);
        };
    }

    static LongSupplier lu(Input input) {
        double[][] start = Numbers.matrix(input, input.size(100));
        return () -> {
            long sum = 0;
            for (int round = 0; round < 20; round++) {
                double[][] matrix = copy(start);
                sum += LU.factor(matrix, new int[matrix.length]) + Arrays.hashCode(matrix[round]);
            }
            return sum;
        };
    }

    private static double[][] copy(double[][] rows) {
        return Arrays.stream(rows).map(double[]::clone).toArray(double[][]::new);
    }
}
