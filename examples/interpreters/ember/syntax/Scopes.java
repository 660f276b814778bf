package ember.syntax;

import ember.syntax.Ast.Capture;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The variables of the function that is being parsed. */
final class Scopes {
    final Scopes outer;
    final List<Capture> captures = new ArrayList<>();
    int slots;
    int openLoops;

    /** The innermost comes first. */
    private final Deque<Map<String, Variable>> blocks = new ArrayDeque<>();
    private final Map<String, Variable> captured = new HashMap<>();

    Scopes(Scopes outer) {
        this.outer = outer;
    }

    void enterBlock() {
        blocks.push(new HashMap<>());
    }

    void leaveBlock() {
        blocks.pop();
    }

    boolean isTopLevel() {
        return blocks.isEmpty();
    }

    Variable declare(String name) {
        Variable variable = new Variable(slots++);
        blocks.element().put(name, variable);
        return variable;
    }

    /** Captures a variable of an outer function. Returns null for a global. */
    Variable find(String name) {
        for (Map<String, Variable> block : blocks) {
            if (block.containsKey(name)) {
                return block.get(name);
            }
        }
        if (outer != null && !captured.containsKey(name) && outer.find(name) instanceof Variable original) {
            Variable own = new Variable(slots++).capture();
            captures.add(new Capture(own.slot(), original.capture().slot()));
            captured.put(name, own);
        }
        return captured.get(name);
    }
}
