package ember.runtime;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** What the functions of one program share. */
public final class Environment {
    public final Shape emptyShape = new Shape();
    public final List<GuestRoutine> routines = new ArrayList<>();

    private final Map<String, Global> globals = new HashMap<>();

    public Environment(Consumer<String> output) {
        for (Builtin builtin : Builtin.all(output)) {
            global(builtin.toString()).write(new Closure(builtin, new Cell[0]));
        }
    }

    public Global global(String name) {
        return globals.computeIfAbsent(name, Global::new);
    }

    public Set<String> globalNames() {
        return globals.keySet();
    }
}
