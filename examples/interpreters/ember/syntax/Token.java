package ember.syntax;

/** The text of a string is its value, without quotes and escapes. */
record Token(Kind kind, String text, int line, int column) {
    /** Keywords are symbols. */
    enum Kind { SYMBOL, NAME, INTEGER, DOUBLE, STRING, END }

    boolean is(String symbol) {
        return kind == Kind.SYMBOL && text.equals(symbol);
    }

    SyntaxError error(String message) {
        return new SyntaxError(line, column, message);
    }

    SyntaxError insteadOf(String expected) {
        String found = switch (kind) {
            case END -> "the end of the file";
            case STRING -> "a string";
            default -> "'" + text + "'";
        };
        return error("expected " + expected + ", and found " + found);
    }
}
