package ember.tree;

import ember.runtime.*;
import ember.syntax.Ast;
import ember.syntax.Variable;
import ember.tree.Condition.*;
import ember.tree.Expression.*;
import ember.tree.Statement.*;
import java.util.List;

/** Makes the nodes for one function. Only a loop that has a break, or a function that returns early, catches a jump. */
final class TreeBuilder {
    private final GuestRoutine routine;
    private final int resultSlot;
    private final Environment environment;
    private boolean hasBreak;
    private boolean hasEarlyReturn;

    TreeBuilder(GuestRoutine routine, int resultSlot, Environment environment) {
        this.routine = routine;
        this.resultSlot = resultSlot;
        this.environment = environment;
    }

    Statement functionBody(Ast.Block block) {
        Statement body = statement(block, true);
        return hasEarlyReturn ? new CatchReturn(body) : body;
    }

    /** {@code isLast} says that the function ends after this statement anyway. */
    private Statement statement(Ast.Statement statement, boolean isLast) {
        return switch (statement) {
            case Ast.Block(var statements) -> {
                Statement[] nodes = new Statement[statements.size()];
                for (int index = 0; index < nodes.length; index++) {
                    nodes[index] = statement(statements.get(index), isLast && index == nodes.length - 1);
                }
                yield nodes.length == 1 ? nodes[0] : new Block(nodes);
            }
            case Ast.Let(var variable, var value) ->
                new WriteSlot(variable.slot(), variable.isCaptured() ? new NewCell(expression(value)) : expression(value));
            case Ast.Assign(var place, var value) -> assignment(place, expression(value));
            case Ast.Evaluate(var expression) -> new Evaluate(expression(expression));
            case Ast.If(var condition, var then, var otherwise) ->
                new If(condition(condition), statement(then, isLast), statement(otherwise, isLast));
            case Ast.While loop -> loop(loop);
            case Ast.Break() -> {
                hasBreak = true;
                yield new Leave(Jump.BREAK);
            }
            case Ast.Return(var value) -> {
                hasEarlyReturn |= !isLast;
                Statement setResult = new WriteSlot(resultSlot, expression(value));
                yield isLast ? setResult : new Block(new Statement[] {setResult, new Leave(Jump.RETURN)});
            }
            case Ast.Throw(var value, int line) -> new Throw(expression(value), line);
            case Ast.Try(var body, var caught, var handler) ->
                new Try(statement(body, isLast), caught.slot(), caught.isCaptured(), statement(handler, isLast));
        };
    }

    private Statement loop(Ast.While loop) {
        boolean outerHasBreak = hasBreak;
        hasBreak = false;
        Statement node = new Loop(routine, condition(loop.condition()), statement(loop.body(), false), loop.line());
        Statement whole = hasBreak ? new CatchBreak(node) : node;
        hasBreak = outerHasBreak;
        return whole;
    }

    private Statement assignment(Ast.Place place, Expression value) {
        return switch (place) {
            case Ast.Local(Variable variable) ->
                variable.isCaptured() ? new WriteCell(variable.slot(), value) : new WriteSlot(variable.slot(), value);
            case Ast.Global(String name, _) -> new WriteGlobal(environment.global(name), value);
            case Ast.Field(var object, String name, int line) ->
                new WriteField(new FieldSite(name, line), expression(object), value);
            case Ast.Element(var array, var index, int line) ->
                new WriteElement(new ElementSite(line), expression(array), expression(index), value);
        };
    }

    private Expression expression(Ast.Expression expression) {
        return switch (expression) {
            case Ast.Literal(var value) -> new Constant(value);
            case Ast.Local(Variable variable) ->
                variable.isCaptured() ? new ReadCell(variable.slot()) : new ReadSlot(variable.slot());
            case Ast.Global(String name, int line) -> new ReadGlobal(environment.global(name), line);
            case Ast.Field(var object, String name, int line) -> new ReadField(new FieldSite(name, line), expression(object));
            case Ast.Element(var array, var index, int line) ->
                new ReadElement(new ElementSite(line), expression(array), expression(index));
            case Ast.Arithmetic(var operator, var left, var right, int line) ->
                new Arithmetic(new ArithmeticSite(operator, line), expression(left), expression(right));
            case Ast.Call(var callee, var arguments, int line) ->
                new Call(new CallSite(line), expression(callee), expressions(arguments));
            case Ast.NewArray(var elements) -> new NewArray(expressions(elements));
            case Ast.NewObject(var names, var values) -> new NewObject(environment.emptyShape.with(names), expressions(values));
            case Ast.Function function -> new NewClosure(new TreeRoutine(function, environment));
            case Ast.Condition condition -> condition(condition);
        };
    }

    private Expression[] expressions(List<Ast.Expression> expressions) {
        Expression[] nodes = new Expression[expressions.size()];
        for (int index = 0; index < nodes.length; index++) {
            nodes[index] = expression(expressions.get(index));
        }
        return nodes;
    }

    private Condition condition(Ast.Condition condition) {
        return switch (condition) {
            case Ast.Comparison(var relation, var left, var right, int line) ->
                new Comparison(new ComparisonSite(relation, line), expression(left), expression(right));
            case Ast.And(var left, var right) -> new And(condition(left), condition(right));
            case Ast.Not(var operand) -> new Not(condition(operand));
            case Ast.IsTrue(var operand, int line) -> new IsTrue(expression(operand), line);
        };
    }
}
