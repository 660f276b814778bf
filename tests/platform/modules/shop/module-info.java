module shop {
    requires plain.words;
    uses java.util.function.IntUnaryOperator;
    uses java.lang.Runnable;
}
