void main() {
    StableValue<String> greeting = StableValue.of();
    IO.println(greeting.orElseSet(() -> "settled"));
    for (double number : new double[] {0, -0.0, 7, 200, 40_000, -40_000, 0.5, 0.1, 1e10, 0x1p63, Double.NaN}) {
        IO.println(number + " " + ofDouble(number) + " " + ofLong((long) number) + " " + ofInteger((int) number));
    }
    for (Object value : new Object[] {1, 1L, 'c', true, "text"}) {
        IO.println(switch (value) {
            case char _ -> "char";
            case long _ -> "long";
            case boolean flag -> switch (flag) {
                case true -> "yes";
                case false -> "no";
            };
            default -> "other";
        });
    }
}

String ofDouble(double number) {
    return switch (number) {
        case 7.0 -> "seven";
        case byte _ -> "byte";
        case char _ -> "char";
        case int _ -> "int";
        case long _ -> "long";
        case float _ -> "float";
        case double _ -> "double";
    };
}

String ofLong(long number) {
    return switch (number) {
        case 200L -> "two hundred";
        case short small when small > 0 -> "positive short";
        case float _ -> "float";
        case Long _ -> "long";
    };
}

String ofInteger(Integer number) {
    return switch (number) {
        case 7 -> "seven";
        case float _ -> "float";
        case long _ -> "long";
    };
}
