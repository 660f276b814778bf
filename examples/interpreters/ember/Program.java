package ember;

import ember.bytecode.BytecodeRoutine;
import ember.runtime.CallSite;
import ember.runtime.Environment;
import ember.runtime.GuestError;
import ember.runtime.GuestRoutine;
import ember.syntax.Ast;
import ember.syntax.Parser;
import ember.tree.TreeRoutine;
import java.util.List;
import java.util.function.Consumer;

/** An Ember program that is ready to run, on one thread at a time. */
public final class Program {
    public enum Backend { TREE, BYTECODE }

    private final Environment environment;
    private final GuestRoutine topLevel;

    /**
     * @param output takes each line that the program prints
     * @throws ember.syntax.SyntaxError if the source is not a program
     */
    public Program(String source, Backend backend, Consumer<String> output) {
        environment = new Environment(output);
        Ast.Function function = Parser.parse(source, environment.globalNames());
        topLevel = switch (backend) {
            case TREE -> new TreeRoutine(function, environment);
            case BYTECODE -> BytecodeRoutine.of(function, environment);
        };
    }

    /** @throws GuestError if the program does not catch it */
    public void run() {
        topLevel.call(topLevel.closeOver(new Object[0]));
    }

    /** Calls a function that {@link #run} has defined. */
    public Object call(String name, Object argument) {
        Object callee = environment.global(name).read(GuestError.NO_LINE);
        return new CallSite(GuestError.NO_LINE).call(callee, new Object[] {callee, argument});
    }

    public List<GuestRoutine> routines() {
        return environment.routines;
    }
}
