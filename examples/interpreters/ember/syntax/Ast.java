package ember.syntax;

import java.util.List;

/** The syntax tree, in which every name is resolved. */
public interface Ast {
    enum Operator { ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER }
    enum Relation { EQUAL, NOT_EQUAL, LESS, AT_MOST, GREATER, AT_LEAST }

    sealed interface Expression {}
    record Literal(Object value) implements Expression {}
    record Arithmetic(Operator operator, Expression left, Expression right, int line) implements Expression {}
    record Call(Expression callee, List<Expression> arguments, int line) implements Expression {}
    record NewArray(List<Expression> elements) implements Expression {}
    record NewObject(List<String> names, List<Expression> values) implements Expression {}
    record Function(String name, List<Variable> parameters, List<Capture> captures, int slots, Block body)
            implements Expression {}

    /** The slots that hold one cell in a function's frame, and in that of the function around it. */
    record Capture(int inner, int outer) {}

    /** What can be assigned. */
    sealed interface Place extends Expression {}
    record Local(Variable variable) implements Place {}
    record Global(String name, int line) implements Place {}
    record Field(Expression object, String name, int line) implements Place {}
    record Element(Expression array, Expression index, int line) implements Place {}

    /** What is always a boolean, and so needs no box to steer a branch. */
    sealed interface Condition extends Expression {}
    record Comparison(Relation relation, Expression left, Expression right, int line) implements Condition {}
    record And(Condition left, Condition right) implements Condition {}
    record Not(Condition operand) implements Condition {}
    record IsTrue(Expression operand, int line) implements Condition {}

    sealed interface Statement {}
    record Block(List<Statement> statements) implements Statement {}
    record Let(Variable variable, Expression value) implements Statement {}
    record Assign(Place place, Expression value) implements Statement {}
    record Evaluate(Expression expression) implements Statement {}
    record If(Condition condition, Statement then, Statement otherwise) implements Statement {}
    record While(Condition condition, Block body, int line) implements Statement {}
    record Break() implements Statement {}
    record Return(Expression value) implements Statement {}
    record Throw(Expression value, int line) implements Statement {}
    record Try(Block body, Variable caught, Block handler) implements Statement {}
}
