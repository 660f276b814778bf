package ember.runtime;

import jkiln.jit.CompilationFinal;
import jkiln.jit.Directives;

/** Reads or writes a field through an inline cache. Compiled code compares the shape, and then knows the index. */
public final class FieldSite {
    private static final int MOST_SHAPES = 4;

    /** The entries are constants, so the compiler unrolls the recursion over them. */
    private record Entry(Shape before, Shape after, int index, Entry next) {}

    private final String name;
    private final int line;

    @CompilationFinal
    private Entry cache;

    @CompilationFinal
    private int cachedShapes;

    public FieldSite(String name, int line) {
        this.name = name;
        this.line = line;
    }

    public Object read(Object target) {
        return read(cache, asObject(target));
    }

    private Object read(Entry entry, GuestObject object) {
        if (entry == null) {
            return object.get(miss(object.shape, false).indexOf(name));
        }
        return object.shape == entry.before ? object.get(entry.index) : read(entry.next, object);
    }

    public void write(Object target, Object value) {
        write(cache, asObject(target), value);
    }

    private void write(Entry entry, GuestObject object, Object value) {
        if (entry == null) {
            Shape after = miss(object.shape, true);
            object.set(object.shape, after, after.indexOf(name), value);
        } else if (object.shape == entry.before) {
            object.set(entry.before, entry.after, entry.index, value);
        } else {
            write(entry.next, object, value);
        }
    }

    /** Returns the object's shape after the access. Only a full cache has its misses compiled. */
    private Shape miss(Shape before, boolean isWrite) {
        if (cachedShapes == MOST_SHAPES) {
            return isWrite ? before.with(name) : before;
        }
        Directives.deoptimizeAndInvalidate();
        Shape after = isWrite ? before.with(name) : before;
        cache = new Entry(before, after, after.indexOf(name), cache);
        cachedShapes++;
        return after;
    }

    private GuestObject asObject(Object target) {
        if (target instanceof GuestObject object) {
            return object;
        }
        Directives.deoptimize();
        throw GuestError.expected("an object with the field " + name, target, line);
    }
}
