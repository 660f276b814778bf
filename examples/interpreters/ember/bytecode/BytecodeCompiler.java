package ember.bytecode;

import static ember.bytecode.Opcodes.*;

import ember.bytecode.Assembler.Label;
import ember.runtime.*;
import ember.syntax.Ast;
import ember.syntax.Variable;
import java.util.List;

/** Translates one function. Between statements the stack is empty. */
final class BytecodeCompiler {
    private final Environment environment;
    private final Assembler out = new Assembler();
    private Label endOfLoop;

    private BytecodeCompiler(Environment environment) {
        this.environment = environment;
    }

    static Bytecode compile(Ast.Function function, Environment environment) {
        BytecodeCompiler compiler = new BytecodeCompiler(environment);
        compiler.statement(function.body());
        compiler.statement(new Ast.Return(new Ast.Literal(null)));
        return compiler.out.finish();
    }

    private void statement(Ast.Statement statement) {
        switch (statement) {
            case Ast.Block(var statements) -> statements.forEach(this::statement);
            case Ast.Let(var variable, var value) -> {
                push(value);
                declare(variable);
            }
            case Ast.Assign(var place, var value) -> assign(place, value);
            case Ast.Evaluate(var expression) -> consume(POP, 0, null, expression);
            case Ast.If(var condition, var then, var otherwise) ->
                choose(condition, () -> statement(then), () -> statement(otherwise));
            case Ast.While loop -> loop(loop);
            case Ast.Break() -> out.jump(JUMP, 0, endOfLoop, null);
            case Ast.Return(var value) -> consume(RETURN, 0, null, value);
            case Ast.Throw(var value, int line) -> consume(THROW, line, null, value);
            case Ast.Try attempt -> attempt(attempt);
        }
    }

    private void declare(Variable variable) {
        if (variable.isCaptured()) {
            out.emit(NEW_CELL, 0, 0, null);
        }
        out.emit(WRITE_SLOT, -1, variable.slot(), null);
    }

    private void assign(Ast.Place place, Ast.Expression value) {
        switch (place) {
            case Ast.Local(Variable variable) ->
                consume(variable.isCaptured() ? WRITE_CELL : WRITE_SLOT, variable.slot(), null, value);
            case Ast.Global(String name, _) -> consume(WRITE_GLOBAL, 0, environment.global(name), value);
            case Ast.Field(var object, String name, int line) -> consume(WRITE_FIELD, 0, new FieldSite(name, line), object, value);
            case Ast.Element(var array, var index, int line) -> consume(WRITE_ELEMENT, 0, new ElementSite(line), array, index, value);
        }
    }

    private void loop(Ast.While loop) {
        Label start = new Label();
        Label outerEnd = endOfLoop;
        endOfLoop = new Label();
        LoopEntry entry = new LoopEntry(out.bind(start), loop.line());
        jumpUnless(loop.condition(), endOfLoop);
        statement(loop.body());
        out.jump(REPEAT, 0, start, entry);
        out.bind(endOfLoop);
        endOfLoop = outerEnd;
    }

    private void attempt(Ast.Try attempt) {
        Label outerHandler = out.handler;
        Label end = new Label();
        out.handler = new Label();
        statement(attempt.body());
        out.jump(JUMP, 0, end, null);
        out.bind(out.handler);
        out.handler = outerHandler;
        // A handler starts with the thrown value on the stack.
        out.grow(1);
        declare(attempt.caught());
        statement(attempt.handler());
        out.bind(end);
    }

    private void push(Ast.Expression expression) {
        switch (expression) {
            case Ast.Literal(var value) -> produce(CONSTANT, 0, value, List.of());
            case Ast.Local(Variable variable) ->
                produce(variable.isCaptured() ? READ_CELL : READ_SLOT, variable.slot(), null, List.of());
            case Ast.Global(String name, int line) -> produce(READ_GLOBAL, line, environment.global(name), List.of());
            case Ast.Field(var object, String name, int line) -> produce(READ_FIELD, 0, new FieldSite(name, line), List.of(object));
            case Ast.Element(var array, var index, int line) -> produce(READ_ELEMENT, 0, new ElementSite(line), List.of(array, index));
            case Ast.Arithmetic(var operator, var left, var right, int line) ->
                produce(ARITHMETIC, 0, new ArithmeticSite(operator, line), List.of(left, right));
            case Ast.Call(var callee, var arguments, int line) -> {
                push(callee);
                arguments.forEach(this::push);
                out.emit(CALL, -arguments.size(), 1 + arguments.size(), new CallSite(line));
            }
            case Ast.NewArray(var elements) -> produce(NEW_ARRAY, elements.size(), null, elements);
            case Ast.NewObject(var names, var values) -> produce(NEW_OBJECT, values.size(), environment.emptyShape.with(names), values);
            case Ast.Function function -> produce(NEW_CLOSURE, 0, BytecodeRoutine.of(function, environment), List.of());
            case Ast.Condition condition ->
                // Only one of the two runs, so only one makes the stack grow.
                choose(condition, () -> out.emit(CONSTANT, 0, 0, true), () -> out.emit(CONSTANT, 1, 0, false));
        }
    }

    private void produce(byte opcode, int number, Object object, List<Ast.Expression> operands) {
        operands.forEach(this::push);
        out.emit(opcode, 1 - operands.size(), number, object);
    }

    private void consume(byte opcode, int number, Object object, Ast.Expression... operands) {
        List.of(operands).forEach(this::push);
        out.emit(opcode, -operands.length, number, object);
    }

    private void choose(Ast.Condition condition, Runnable then, Runnable otherwise) {
        Label second = new Label();
        Label end = new Label();
        jumpUnless(condition, second);
        then.run();
        out.jump(JUMP, 0, end, null);
        out.bind(second);
        otherwise.run();
        out.bind(end);
    }

    private void jumpUnless(Ast.Condition condition, Label destination) {
        switch (condition) {
            case Ast.Comparison(var relation, var left, var right, int line) -> {
                push(left);
                push(right);
                out.jump(JUMP_UNLESS_RELATED, -2, destination, new ComparisonSite(relation, line));
            }
            case Ast.And(var left, var right) -> {
                jumpUnless(left, destination);
                jumpUnless(right, destination);
            }
            case Ast.Not(var operand) -> {
                Label next = new Label();
                jumpUnless(operand, next);
                out.jump(JUMP, 0, destination, null);
                out.bind(next);
            }
            case Ast.IsTrue(var operand, int line) -> {
                push(operand);
                out.jump(JUMP_UNLESS_TRUE, -1, destination, line);
            }
        }
    }
}
