package ember.runtime;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jkiln.jit.Boundary;

/** The names of an object's fields. Objects that got the same fields in the same order have the same shape. */
public final class Shape {
    static final int ABSENT = -1;

    private final List<String> names = new ArrayList<>();
    private final Map<String, Shape> successors = new HashMap<>();

    Shape() {}

    public Shape with(List<String> addedNames) {
        Shape shape = this;
        for (String name : addedNames) {
            shape = shape.with(name);
        }
        return shape;
    }

    /** The shape that an object has once this field is assigned. */
    @Boundary
    Shape with(String name) {
        return names.contains(name) ? this : successors.computeIfAbsent(name, this::extended);
    }

    private Shape extended(String name) {
        Shape successor = new Shape();
        successor.names.addAll(names);
        successor.names.add(name);
        return successor;
    }

    @Boundary
    int indexOf(String name) {
        return names.indexOf(name);
    }

    String nameAt(int index) {
        return names.get(index);
    }

    int size() {
        return names.size();
    }
}
