package tax.internal;

import java.util.function.IntUnaryOperator;

public final class Rates {
    private Rates() {}

    public static IntUnaryOperator provider() {
        return new Standard();
    }

    private static final class Standard implements IntUnaryOperator {
        @Override
        public int applyAsInt(int price) {
            if (price < 0) {
                throw new IllegalArgumentException();
            }
            return price / 5;
        }
    }
}
