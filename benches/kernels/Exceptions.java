import java.util.Arrays;
import java.util.function.LongSupplier;

final class Exceptions {
    @SuppressWarnings("serial")
    private static final class Found extends Exception {
        final int depth;

        Found(int depth) {
            super(null, null, false, false);
            this.depth = depth;
        }
    }

    /** Parses numbers of which some are malformed, and leaves a recursion by an exception without a stack trace. */
    static LongSupplier parseOrFallBack(Input input) {
        String[] fields = new String[input.size(20_000)];
        Arrays.setAll(fields, _ -> input.nextInt(100_000) + (input.nextInt(5) == 0 ? "px" : ""));
        return () -> {
            long sum = 0;
            for (String field : fields) {
                try {
                    search(Integer.parseInt(field), 0);
                } catch (NumberFormatException e) {
                    sum += e.getMessage().length();
                } catch (Found found) {
                    sum += found.depth;
                }
            }
            return sum;
        };
    }

    private static void search(int number, int depth) throws Found {
        if (number % 11 == 1) {
            throw new Found(depth);
        }
        if (number > 1000) {
            search(number / 3, depth + 1);
        }
    }
}
