package ember.runtime;

import jkiln.jit.Assumption;
import jkiln.jit.CompilationFinal;
import jkiln.jit.Directives;

/** A global variable or function. Compiled code takes it for a constant, until it has changed too often. */
public final class Global {
    private static final int MOST_DEFINITIONS = 3;
    private static final Object UNDEFINED = new Object();

    /** One object holds both, so that the compiler's thread never sees a value with another's assumption. */
    private record Definition(Object value, Assumption isCurrent) {}

    private final String name;
    private Object value;
    private int definitions;

    /** Null for good, once this is a plain variable. */
    @CompilationFinal
    private Definition definition;

    Global(String name) {
        this.name = name;
        definition = new Definition(UNDEFINED, new Assumption(name));
    }

    public Object read(int line) {
        if (definition == null || !definition.isCurrent.isValid()) {
            return value;
        }
        if (definition.value == UNDEFINED) {
            Directives.deoptimize();
            throw new GuestError(name + " is used before its definition has run", line);
        }
        return definition.value;
    }

    public void write(Object newValue) {
        value = newValue;
        if (definition != null) {
            Directives.deoptimizeAndInvalidate();
            definition.isCurrent.invalidate();
            definition = ++definitions <= MOST_DEFINITIONS ? new Definition(newValue, new Assumption(name)) : null;
        }
    }
}
