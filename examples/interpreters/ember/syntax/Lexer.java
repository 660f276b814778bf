package ember.syntax;

import ember.syntax.Token.Kind;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/** Cuts the source into tokens. */
final class Lexer {
    private static final Set<String> KEYWORDS =
            Set.of("break", "catch", "else", "false", "fn", "if", "let", "nil", "return", "throw", "true", "try", "while");
    private static final List<String> PAIRS = List.of("==", "!=", "<=", ">=", "&&", "||");
    private static final String SINGLES = "+-*/%<>=!()[]{},.:;";
    private static final int BYTE_ORDER_MARK = 0xFEFF;

    private final String source;
    private int position;
    private int line = 1;
    private int lineStart;

    Lexer(String source) {
        this.source = source.replace("\r\n", "\n").replace('\r', '\n');
    }

    Token next() {
        skipBlanks();
        int start = position;
        Kind kind;
        if (position == source.length()) {
            kind = Kind.END;
        } else if (skip("\"")) {
            return token(Kind.STRING, restOfString(start), start);
        } else if (skipAll(Lexer::isDigit)) {
            kind = restOfNumber();
        } else if (skipAll(letter -> Character.isLetterOrDigit(letter) || letter == '_')) {
            kind = KEYWORDS.contains(source.substring(start, position)) ? Kind.SYMBOL : Kind.NAME;
        } else {
            skipSymbol();
            kind = Kind.SYMBOL;
        }
        return token(kind, source.substring(start, position), start);
    }

    private void skipBlanks() {
        while (true) {
            if (skip("\n")) {
                line++;
                lineStart = position;
            } else if (skip("//")) {
                skipAll(letter -> letter != '\n');
            } else if (!skipAll(letter -> letter == '\t' || letter == BYTE_ORDER_MARK || Character.isSpaceChar(letter))) {
                return;
            }
        }
    }

    private void skipSymbol() {
        for (String pair : PAIRS) {
            if (skip(pair)) {
                return;
            }
        }
        int letter = source.codePointAt(position);
        if (SINGLES.indexOf(letter) < 0) {
            String shown = Character.isISOControl(letter) ? "with code " + letter : "'" + Character.toString(letter) + "'";
            throw error(position, "the character " + shown + " has no meaning here");
        }
        position++;
    }

    private Kind restOfNumber() {
        if (!skip(".")) {
            return Kind.INTEGER;
        }
        if (!skipAll(Lexer::isDigit)) {
            throw error(position, "expected a digit after the point");
        }
        return Kind.DOUBLE;
    }

    private String restOfString(int start) {
        StringBuilder value = new StringBuilder();
        while (!skip("\"")) {
            if (position == source.length() || source.charAt(position) == '\n') {
                throw error(start, "this string does not end on its line; add a '\"'");
            } else if (skip("\\n")) {
                value.append('\n');
            } else if (skip("\\\"") || skip("\\\\")) {
                value.append(source.charAt(position - 1));
            } else if (source.charAt(position) == '\\') {
                throw error(position, "the escapes are \\n, \\\" and \\\\");
            } else {
                value.append(source.charAt(position++));
            }
        }
        return value.toString();
    }

    private boolean skip(String text) {
        boolean isThere = source.startsWith(text, position);
        position += isThere ? text.length() : 0;
        return isThere;
    }

    /** Returns whether there was any such character. */
    private boolean skipAll(IntPredicate fits) {
        int start = position;
        while (position < source.length() && fits.test(source.charAt(position))) {
            position++;
        }
        return position > start;
    }

    private static boolean isDigit(int letter) {
        return letter >= '0' && letter <= '9';
    }

    private Token token(Kind kind, String text, int start) {
        return new Token(kind, text, line, start - lineStart + 1);
    }

    private SyntaxError error(int at, String message) {
        return new SyntaxError(line, at - lineStart + 1, message);
    }
}
