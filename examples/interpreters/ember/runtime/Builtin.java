package ember.runtime;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import jkiln.jit.Boundary;
import jkiln.jit.Directives;

/** A function that is written in Java. Its body is a constant, so compiled code inlines it like any other. */
final class Builtin extends Routine {
    private static final int LONGEST_ARRAY = 1 << 30;

    private final Function<Object[], Object> body;

    private Builtin(String name, int arity, Function<Object[], Object> body) {
        super(name, arity);
        this.body = body;
    }

    static List<Builtin> all(Consumer<String> output) {
        return List.of(
                new Builtin("print", 1, args -> print(output, args[1])),
                new Builtin("len", 1, args -> length(args[1])),
                new Builtin("array", 2, args -> array(args[1], args[2])),
                new Builtin("push", 2, args -> push(args[1], args[2])),
                new Builtin("sqrt", 1, args -> Math.sqrt(toDouble(args[1]))),
                new Builtin("int", 1, args -> args[1] instanceof Long ? args[1] : (Object) (long) toDouble(args[1])));
    }

    @Override
    protected Object execute(Object[] args) {
        return body.apply(args);
    }

    @Boundary
    private static Object print(Consumer<String> output, Object value) {
        output.accept(Values.show(value));
        return null;
    }

    private static long length(Object value) {
        if (value instanceof GuestArray array) {
            return array.length;
        } else if (value instanceof String text) {
            return text.length();
        }
        Directives.deoptimize();
        throw GuestError.expected("an array or a string for len", value, GuestError.NO_LINE);
    }

    @Boundary
    private static GuestArray array(Object length, Object element) {
        if (length instanceof Long count && count >= 0 && count <= LONGEST_ARRAY) {
            return GuestArray.filled(count.intValue(), element);
        }
        throw new GuestError("an array cannot have the length " + Values.show(length), GuestError.NO_LINE);
    }

    @Boundary
    private static Object push(Object target, Object element) {
        if (!(target instanceof GuestArray array)) {
            throw GuestError.expected("an array for push", target, GuestError.NO_LINE);
        }
        array.push(element);
        return null;
    }

    private static double toDouble(Object value) {
        if (value instanceof Double real) {
            return real;
        } else if (value instanceof Long whole) {
            return whole;
        }
        Directives.deoptimize();
        throw GuestError.expected("a number", value, GuestError.NO_LINE);
    }
}
