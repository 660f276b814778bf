package ember.runtime;

import java.util.StringJoiner;
import jkiln.jit.Boundary;
import jkiln.jit.Directives;

/** A value is null, a Boolean, Long, Double or String, a {@link Closure}, a {@link GuestArray} or a {@link GuestObject}. */
public final class Values {
    /** Deeper arrays and objects are shown as dots, since they may contain themselves. */
    private static final int SHOWN_DEPTH = 3;

    private Values() {}

    public static boolean isTrue(Object value, int line) {
        if (value instanceof Boolean truth) {
            return truth;
        }
        Directives.deoptimize();
        throw GuestError.expected("a boolean", value, line);
    }

    @Boundary
    public static String show(Object value) {
        return show(value, SHOWN_DEPTH);
    }

    private static String show(Object value, int depth) {
        return switch (value) {
            case null -> "nil";
            case Closure closure -> "<" + closure.routine() + ">";
            case GuestArray _, GuestObject _ when depth == 0 -> "...";
            case GuestArray array -> {
                StringJoiner elements = new StringJoiner(", ", "[", "]");
                for (int index = 0; index < array.length; index++) {
                    elements.add(show(array.get(index), depth - 1));
                }
                yield elements.toString();
            }
            case GuestObject object -> {
                StringJoiner fields = new StringJoiner(", ", "{", "}");
                for (int index = 0; index < object.shape.size(); index++) {
                    fields.add(object.shape.nameAt(index) + ": " + show(object.values[index], depth - 1));
                }
                yield fields.toString();
            }
            default -> value.toString();
        };
    }

    static String typeOf(Object value) {
        return switch (value) {
            case null -> "nil";
            case Boolean _ -> "a boolean";
            case Long _ -> "an integer";
            case Double _ -> "a double";
            case String _ -> "a string";
            case Closure _ -> "a function";
            case GuestArray _ -> "an array";
            default -> "an object";
        };
    }
}
