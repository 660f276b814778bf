package ember.syntax;

/** The source is not a program. Lines and columns count from one. */
@SuppressWarnings("serial")
public final class SyntaxError extends RuntimeException {
    SyntaxError(int line, int column, String message) {
        super(line + ":" + column + ": " + message);
    }
}
