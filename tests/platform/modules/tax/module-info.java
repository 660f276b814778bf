module tax {
    provides java.util.function.IntUnaryOperator with tax.internal.Rates;
}
