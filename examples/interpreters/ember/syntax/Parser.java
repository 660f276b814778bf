package ember.syntax;

import ember.syntax.Ast.*;
import ember.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Parses by recursive descent, and resolves names on the way. */
public final class Parser {
    /** From the loosest to the tightest. */
    private static final List<List<String>> BINARY_OPERATORS = List.of(
            List.of("||"), List.of("&&"), List.of("==", "!=", "<", "<=", ">", ">="), List.of("+", "-"), List.of("*", "/", "%"));
    private static final Literal NIL = new Literal(null);

    private final Lexer lexer;
    private final Set<String> definedGlobals;
    private final List<Token> usedGlobals = new ArrayList<>();
    private Scopes scopes = new Scopes(null);
    private Token token;

    private Parser(String source, Collection<String> builtins) {
        lexer = new Lexer(source);
        definedGlobals = new HashSet<>(builtins);
        token = lexer.next();
    }

    /** Returns the top level as a function without parameters. */
    public static Function parse(String source, Collection<String> builtins) {
        return new Parser(source, builtins).program();
    }

    private Function program() {
        List<Statement> statements = new ArrayList<>();
        while (token.kind() != Kind.END) {
            statements.add(statement());
        }
        for (Token name : usedGlobals) {
            if (!definedGlobals.contains(name.text())) {
                throw name.error(name.text() + " is not defined; declare it with let or fn");
            }
        }
        return new Function("top level", List.of(), List.of(), scopes.slots, new Block(statements));
    }

    private Statement statement() {
        int line = token.line();
        if (token.is("{")) {
            return block();
        } else if (skip("fn")) {
            return functionDeclaration();
        } else if (skip("if")) {
            return new If(condition(), block(), !skip("else") ? new Block(List.of()) : token.is("if") ? statement() : block());
        } else if (skip("while")) {
            Condition condition = condition();
            scopes.openLoops++;
            Block body = block();
            scopes.openLoops--;
            return new While(condition, body, line);
        } else if (skip("try")) {
            Block body = block();
            expect("catch");
            scopes.enterBlock();
            Try attempt = new Try(body, scopes.declare(name().text()), block());
            scopes.leaveBlock();
            return attempt;
        }
        Statement statement = simpleStatement();
        expect(";");
        return statement;
    }

    private Statement simpleStatement() {
        Token first = token;
        if (skip("let")) {
            Token name = name();
            expect("=");
            return declare(name, expression());
        } else if (skip("break")) {
            if (scopes.openLoops == 0) {
                throw first.error("break is outside of any loop");
            }
            return new Break();
        } else if (skip("return")) {
            return new Return(token.is(";") ? NIL : expression());
        } else if (skip("throw")) {
            return new Throw(expression(), first.line());
        }
        Expression left = expression();
        if (!skip("=")) {
            return new Evaluate(left);
        } else if (left instanceof Place place) {
            return new Assign(place, expression());
        }
        throw first.error("only a variable, a field or an element can be assigned");
    }

    private Statement declare(Token name, Expression value) {
        if (!scopes.isTopLevel()) {
            return new Let(scopes.declare(name.text()), value);
        }
        definedGlobals.add(name.text());
        return new Assign(new Global(name.text(), name.line()), value);
    }

    private Statement functionDeclaration() {
        Token name = name();
        if (scopes.isTopLevel()) {
            return declare(name, function(name.text()));
        }
        // The variable exists first, so that the function can call itself.
        return new Block(List.of(declare(name, NIL), new Assign(resolve(name), function(name.text()))));
    }

    private Function function(String name) {
        scopes = new Scopes(scopes);
        scopes.enterBlock();
        expect("(");
        Set<String> names = new HashSet<>();
        List<Variable> parameters = listUntil(")", () -> scopes.declare(newName(names)));
        Block body = block();
        Function function = new Function(name, parameters, scopes.captures, scopes.slots, body);
        scopes = scopes.outer;
        return function;
    }

    private Block block() {
        int line = token.line();
        expect("{");
        scopes.enterBlock();
        List<Statement> statements = new ArrayList<>();
        while (!skip("}")) {
            if (token.kind() == Kind.END) {
                throw token.insteadOf("a '}' for the '{' in line " + line);
            }
            statements.add(statement());
        }
        scopes.leaveBlock();
        return new Block(statements);
    }

    private Condition condition() {
        int line = token.line();
        return asCondition(expression(), line);
    }

    private static Condition asCondition(Expression expression, int line) {
        return expression instanceof Condition condition ? condition : new IsTrue(expression, line);
    }

    private Expression expression() {
        return binary(0);
    }

    private Expression binary(int level) {
        if (level == BINARY_OPERATORS.size()) {
            return unary();
        }
        Expression left = binary(level + 1);
        while (token.kind() == Kind.SYMBOL && BINARY_OPERATORS.get(level).contains(token.text())) {
            Token operator = advance();
            left = combine(operator.text(), left, binary(level + 1), operator.line());
        }
        return left;
    }

    private static Expression combine(String operator, Expression left, Expression right, int line) {
        return switch (operator) {
            case "||" -> new Not(new And(new Not(asCondition(left, line)), new Not(asCondition(right, line))));
            case "&&" -> new And(asCondition(left, line), asCondition(right, line));
            case "==" -> new Comparison(Relation.EQUAL, left, right, line);
            case "!=" -> new Comparison(Relation.NOT_EQUAL, left, right, line);
            case "<" -> new Comparison(Relation.LESS, left, right, line);
            case "<=" -> new Comparison(Relation.AT_MOST, left, right, line);
            case ">" -> new Comparison(Relation.GREATER, left, right, line);
            case ">=" -> new Comparison(Relation.AT_LEAST, left, right, line);
            case "+" -> new Arithmetic(Operator.ADD, left, right, line);
            case "-" -> new Arithmetic(Operator.SUBTRACT, left, right, line);
            case "*" -> new Arithmetic(Operator.MULTIPLY, left, right, line);
            case "/" -> new Arithmetic(Operator.DIVIDE, left, right, line);
            default -> new Arithmetic(Operator.REMAINDER, left, right, line);
        };
    }

    private Expression unary() {
        int line = token.line();
        if (skip("!")) {
            return new Not(asCondition(unary(), line));
        } else if (skip("-")) {
            return new Arithmetic(Operator.MULTIPLY, new Literal(-1L), unary(), line);
        }
        return suffixed(primary());
    }

    private Expression suffixed(Expression operand) {
        int line = token.line();
        if (skip("(")) {
            return suffixed(new Call(operand, listUntil(")", this::expression), line));
        } else if (skip(".")) {
            return suffixed(new Field(operand, name().text(), line));
        } else if (skip("[")) {
            return suffixed(new Element(operand, expressionUntil("]"), line));
        }
        return operand;
    }

    private Expression primary() {
        Token first = advance();
        return switch (first.kind()) {
            case INTEGER -> integer(first);
            case DOUBLE -> new Literal(Double.parseDouble(first.text()));
            case STRING -> new Literal(first.text());
            case NAME -> resolve(first);
            case SYMBOL, END -> switch (first.text()) {
                case "nil" -> NIL;
                case "true", "false" -> new Literal(first.is("true"));
                case "fn" -> function("function in line " + first.line());
                case "(" -> expressionUntil(")");
                case "[" -> new NewArray(listUntil("]", this::expression));
                case "{" -> object();
                default -> throw first.insteadOf("an expression");
            };
        };
    }

    private static Literal integer(Token digits) {
        try {
            return new Literal(Long.parseLong(digits.text()));
        } catch (NumberFormatException tooLarge) {
            throw digits.error("this integer has more than 64 bits; add .0 to make it a double");
        }
    }

    private NewObject object() {
        List<String> names = new ArrayList<>();
        return new NewObject(names, listUntil("}", () -> {
            newName(names);
            expect(":");
            return expression();
        }));
    }

    private Place resolve(Token name) {
        if (scopes.find(name.text()) instanceof Variable variable) {
            return new Local(variable);
        }
        usedGlobals.add(name);
        return new Global(name.text(), name.line());
    }

    private Expression expressionUntil(String end) {
        Expression expression = expression();
        expect(end);
        return expression;
    }

    private <T> List<T> listUntil(String end, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        while (!skip(end)) {
            items.add(item.get());
            if (!token.is(end) && !skip(",")) {
                throw token.insteadOf("',' or '" + end + "'");
            }
        }
        return items;
    }

    private String newName(Collection<String> taken) {
        Token name = name();
        if (taken.contains(name.text())) {
            throw name.error(name.text() + " is in this list twice");
        }
        taken.add(name.text());
        return name.text();
    }

    private Token name() {
        if (token.kind() != Kind.NAME) {
            throw token.insteadOf("a name");
        }
        return advance();
    }

    private void expect(String symbol) {
        if (!skip(symbol)) {
            throw token.insteadOf("'" + symbol + "'");
        }
    }

    private boolean skip(String symbol) {
        boolean isThere = token.is(symbol);
        if (isThere) {
            advance();
        }
        return isThere;
    }

    private Token advance() {
        Token passed = token;
        token = lexer.next();
        return passed;
    }
}
