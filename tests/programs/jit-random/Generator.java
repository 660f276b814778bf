import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/**
 * Writes a random Ember program. It calls its functions for many rounds, and changes types, shapes and definitions on
 * the way, so that code which is already compiled meets what it has not seen.
 *
 * <p>It always ends: nothing else assigns a loop's counter, a function calls only earlier ones, and a recursion counts
 * down. Strings are never joined with each other, so they stay short.
 */
final class Generator {
    /** The seeds below this give small programs, which are quick to compile. */
    static final int QUICK_SEEDS = 24;

    private static final int ROUNDS = 160;
    private static final String[] LARGE = {"9223372036854775807", "4611686018427387904", "(-9223372036854775807 - 1)", "3037000500"};

    /** What a name holds, unless the program has gone wrong on purpose. */
    private enum Kind { NUMBER, COUNTER, ANYTHING, OBJECT, ARRAY, FUNCTION }

    private record Name(String text, Kind kind) {}

    private final Random random;
    private final int size;
    private final List<Name> visible = new ArrayList<>();
    private int declarations;
    private int loops;

    private Generator(long seed) {
        // Neighbouring seeds would start alike.
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        size = seed < QUICK_SEEDS || oneIn(2) ? 1 : 2;
    }

    static String program(long seed) {
        return new Generator(seed).program();
    }

    private String program() {
        String object = declare(Kind.OBJECT);
        String array = declare(Kind.ARRAY);
        String busy = declare(Kind.NUMBER);
        // This also keeps an overflow or a NaN from staying, and hiding all later differences.
        String reset = object + " = {x: 1, y: round}; " + array + " = [round, 5, 7]; " + busy + " = round;\n";
        String steady = declare(Kind.COUNTER);
        String globals = "[" + String.join(", ", object, array, busy, steady) + "]";
        StringBuilder text = new StringBuilder();
        for (String global : List.of(object, array, busy, steady)) {
            text.append("let " + global + " = 11;\n");
        }

        StringBuilder changes = new StringBuilder();
        for (int index = 0; index <= size; index++) {
            String definition = function(size);
            String redefinition = function(size - 1);
            String name = declare(Kind.FUNCTION);
            text.append("let " + name + " = " + definition + ";\n");
            changes.append(oneIn(3) ? once(name + " = " + redefinition) : "");
        }
        for (int count = random.nextInt(2 * size); count > 0; count--) {
            changes.append(once(steady + " = " + literal()));
        }
        changes.append(once(object + " = {y: 0.5, x: 6}")).append(once("argument = " + pick("nil", "true", array)));
        changes.append(once("input = " + pick("2.25", pick(LARGE)))).append(once("input = " + pick("-4", "0.5")));

        text.append("{\nlet round = 0;\nlet input = 3;\nwhile round < " + ROUNDS + " {\nlet argument = round;\n");
        text.append("if round < 3 || round % 8 == 0 {\nprint(" + globals + ");\n" + reset + "}\n" + changes);
        for (String function : visible(Kind.FUNCTION)) {
            text.append("try { print(" + function + "(argument, input)); } catch error { print(error); }\n");
        }
        return text + "round = round + 1;\n}\n}\nprint(" + globals + ");\n";
    }

    /** Each round with a change costs compilations, so small programs have all theirs in two. */
    private String once(String statement) {
        int round = size == 1 ? ROUNDS / 2 + random.nextInt(2) : random.nextInt(ROUNDS / 4, ROUNDS);
        return "if round == " + round + " { " + statement + "; }\n";
    }

    private String function(int depth) {
        return inFunction(() -> "fn(" + declare(Kind.NUMBER) + ", " + declare(Kind.NUMBER) + ") {\n"
                + statements(depth, 1 + random.nextInt(depth + 1)) + "return " + number(size) + ";\n}");
    }

    private String block(int depth) {
        return scoped(() -> "{\n" + statements(depth - 1, 1 + random.nextInt(2)) + "}");
    }

    private String statements(int depth, int count) {
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < count; index++) {
            text.append(depth > 0 && !oneIn(3) ? compound(depth) : simple()).append('\n');
        }
        return text.toString();
    }

    private String compound(int depth) {
        return switch (random.nextInt(7)) {
            case 0 -> "if " + condition(1) + " " + block(depth) + (oneIn(2) ? " else " + block(depth) : "");
            case 1, 2 -> loop(depth);
            case 3 -> "try " + scoped(() -> "{\n" + statements(depth - 1, 1) + leave("throw " + anything()) + "\n}")
                    + scoped(() -> " catch " + declare(Kind.ANYTHING) + " " + block(depth));
            case 4 -> let(Kind.FUNCTION, function(depth - 1));
            case 5 -> recursion();
            default -> let(Kind.OBJECT, object()) + "\nif " + condition(0) + " { " + name(Kind.OBJECT) + " = " + object() + "; }";
        };
    }

    private String loop(int depth) {
        return scoped(() -> {
            String counter = declare(Kind.COUNTER);
            loops++;
            String body = block(depth) + (oneIn(2) ? "\n" + leave("break") : "");
            loops--;
            return "let " + counter + " = 0;\nwhile " + counter + " < " + random.nextInt(1, 5) + " {\n"
                    + counter + " = " + counter + " + 1;\n" + body + "\n}";
        });
    }

    private String recursion() {
        String name = "recursive" + declarations++;
        String definition = inFunction(() -> {
            String left = declare(Kind.COUNTER);
            String value = declare(Kind.NUMBER);
            return "fn " + name + "(" + left + ", " + value + ") {\nif " + left + " == 0 { return " + number(1) + "; }\n" + simple()
                    + "\nreturn " + name + "(" + left + " - 1, " + number(1) + ") + " + number(0) + ";\n}\n";
        });
        return definition + let(Kind.NUMBER, name + "(" + random.nextInt(4) + ", " + number(0) + ")");
    }

    private String simple() {
        return switch (random.nextInt(16)) {
            case 0, 1 -> let(Kind.NUMBER, number(size));
            case 2 -> let(Kind.ANYTHING, anything());
            case 3 -> let(Kind.OBJECT, object());
            case 4 -> let(Kind.ARRAY, oneIn(2) ? "[" + number(1) + ", " + number(0) + "]" : "array(3, " + number(0) + ")");
            case 5 -> name(Kind.OBJECT) + "." + pick("x", "y") + " = " + number(1) + ";";
            case 6 -> name(Kind.OBJECT) + "." + pick("tag", "note", "next") + " = " + anything() + ";";
            case 7 -> element() + " = " + number(1) + ";";
            case 8 -> "if " + rarely() + " { push(" + name(Kind.ARRAY) + ", " + number(0) + "); }";
            case 9 -> leave(loops > 0 && oneIn(2) ? "break" : oneIn(2) ? "return " + number(1) : "throw " + anything());
            case 10 -> has(Kind.ANYTHING) ? name(Kind.ANYTHING) + " = " + anything() + ";" : "if " + rarely() + " { print(" + anything() + "); }";
            default -> name(Kind.NUMBER) + " = " + number(size) + ";";
        };
    }

    private String leave(String statement) {
        return "if " + rarely() + " { " + statement + "; }";
    }

    private String number(int depth) {
        if (depth == 0) {
            return oneIn(4) ? literal() : name(oneIn(4) ? Kind.COUNTER : Kind.NUMBER);
        }
        return switch (random.nextInt(14)) {
            case 0 -> name(Kind.OBJECT) + "." + pick("x", "y");
            case 1 -> element();
            case 2, 3, 4 -> has(Kind.FUNCTION) ? name(Kind.FUNCTION) + "(" + number(depth - 1) + ", " + number(0) + ")" : number(0);
            case 5 -> "(int(" + number(depth - 1) + ") % 100)";
            case 6 -> "(" + number(depth - 1) + pick(" / ", " % ") + (oneIn(3) ? number(0) : "3") + ")";
            case 7 -> oneIn(2) ? "-" + number(depth - 1) : "len(" + name(Kind.ARRAY) + ")";
            default -> "(" + number(depth - 1) + pick(" + ", " + ", " - ", " * ") + number(depth - 1) + ")";
        };
    }

    private String literal() {
        return oneIn(16) ? pick(LARGE) : random.nextInt(1, 200) + (oneIn(8) ? ".5" : "");
    }

    /** The index is now and then out of bounds. */
    private String element() {
        return name(Kind.ARRAY) + "[" + (oneIn(4) ? "int(" + number(0) + ") % 3" : "" + random.nextInt(2)) + "]";
    }

    private String object() {
        String x = "x: " + number(1);
        String y = "y: " + number(0);
        return "{" + (oneIn(3) ? pick("tag", "note") + ": " + anything() + ", " : "") + (oneIn(2) ? x + ", " + y : y + ", " + x) + "}";
    }

    private String anything() {
        return switch (random.nextInt(8)) {
            case 0 -> "nil";
            case 1 -> condition(0);
            case 2 -> "(\"text \" + " + number(0) + ")";
            case 3 -> name(Kind.OBJECT);
            case 4 -> name(Kind.OBJECT) + "." + pick("tag", "note", "next");
            case 5 -> has(Kind.ANYTHING) ? name(Kind.ANYTHING) : "\"text\"";
            default -> number(1);
        };
    }

    private String condition(int depth) {
        return switch (random.nextInt(depth == 0 ? 3 : 7)) {
            case 0 -> rarely();
            case 1, 2 -> "(" + number(depth) + pick(" < ", " <= ", " > ", " >= ", " == ", " != ") + number(0) + ")";
            case 3 -> "(" + anything() + pick(" == ", " != ") + anything() + ")";
            case 4 -> "!" + condition(depth - 1);
            default -> "(" + condition(depth - 1) + pick(" && ", " || ") + condition(depth - 1) + ")";
        };
    }

    private String rarely() {
        return "(" + name(Kind.NUMBER) + " % " + random.nextInt(4, 12) + " == " + random.nextInt(4) + ")";
    }

    private String let(Kind kind, String value) {
        return "let " + declare(kind) + " = " + value + ";";
    }

    private String declare(Kind kind) {
        visible.add(new Name(Character.toLowerCase(kind.name().charAt(0)) + "" + declarations++, kind));
        return visible.getLast().text();
    }

    private String scoped(Supplier<String> part) {
        int outer = visible.size();
        String text = part.get();
        visible.subList(outer, visible.size()).clear();
        return text;
    }

    private String inFunction(Supplier<String> part) {
        int outerLoops = loops;
        loops = 0;
        String text = scoped(part);
        loops = outerLoops;
        return text;
    }

    private List<String> visible(Kind kind) {
        return visible.stream().filter(name -> name.kind() == kind).map(Name::text).toList();
    }

    private boolean has(Kind kind) {
        return !visible(kind).isEmpty();
    }

    /** Prefers the latest, so that most of what is declared gets used. */
    private String name(Kind kind) {
        List<String> names = visible(kind);
        return names.get(Math.max(random.nextInt(names.size()), random.nextInt(names.size())));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private boolean oneIn(int count) {
        return random.nextInt(count) == 0;
    }
}
