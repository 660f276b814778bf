import java.util.function.LongSupplier;

final class Patterns {
    private sealed interface Expression {}

    private record Literal(long value) implements Expression {}

    private record Variable() implements Expression {}

    private record Negation(Expression operand) implements Expression {}

    private record Sum(Expression left, Expression right) implements Expression {}

    private record Product(Expression left, Expression right) implements Expression {}

    static LongSupplier simplifyAndEvaluate(Input input) {
        Expression expression = generate(input, 12 + input.size(4));
        return () -> {
            long sum = 0;
            for (int x = 0; x < 8; x++) {
                Expression simpler = simplify(expression);
                sum = sum * 31 + evaluate(simpler, x) + (simpler.equals(expression) ? 1 : 0);
            }
            return sum;
        };
    }

    private static Expression generate(Input input, int depth) {
        if (depth == 0) {
            return input.nextBoolean() ? new Variable() : new Literal(input.nextInt(4));
        }
        return switch (input.nextInt(6)) {
            case 0 -> new Negation(generate(input, depth - 1));
            case 1, 2 -> new Product(generate(input, depth - 1), generate(input, depth - 1));
            default -> new Sum(generate(input, depth - 1), generate(input, depth - 1));
        };
    }

    private static Expression simplify(Expression expression) {
        return switch (expression) {
            case Negation(Negation(var inner)) -> simplify(inner);
            case Negation(var operand) -> new Negation(simplify(operand));
            case Sum(Literal(long a), Literal(long b)) -> new Literal(a + b);
            case Sum(var left, var right) -> new Sum(simplify(left), simplify(right));
            case Product(Literal(long factor), var right) when factor == 1 -> simplify(right);
            case Product(var left, var right) -> new Product(simplify(left), simplify(right));
            case Literal _, Variable _ -> expression;
        };
    }

    private static long evaluate(Expression expression, long x) {
        return switch (expression) {
            case Literal(long value) -> value;
            case Variable() -> x;
            case Negation(var operand) -> -evaluate(operand, x);
            case Sum(var left, var right) -> evaluate(left, x) + evaluate(right, x);
            case Product(var left, var right) -> evaluate(left, x) * evaluate(right, x);
        };
    }
}
