package java.lang.reflect;

import jdk.internal.vm.annotation.ForceInline;
import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Computed;
import jkiln.vm.Internal;
import jkiln.vm.LeftOut;
import jkiln.vm.MetadataEntries;
import jkiln.vm.Patch;
import jkiln.vm.Recording;

/** Where a field is stored. Asking tells the analysis that anything may read or write it. */
@Patch
public final class Field_Location {
    @Alias Field_Location root;
    @Alias Class<?> clazz;
    @Alias String name;
    @Alias int slot;
    /** Zero in a field that was made at run time. */
    @Computed private int offset;
    /** The one-element array that holds a static field. */
    @Computed private Object cell;

    private Field_Location() {}

    @Benign
    @Internal
    public long offset() {
        int known = located().offset;
        return known != 0 ? known : table().offsets[slot];
    }

    @Benign
    @Internal
    public Object staticBase() {
        if (located().offset != 0) {
            return located().cell;
        }
        Object[] cells = table().cells;
        return cells != null && slot < cells.length ? cells[slot] : null;
    }

    @Alias
    native void checkAccess(Class<?> caller, Object object) throws IllegalAccessException;

    /** The builder calls this before it accesses a constant field directly. */
    @ForceInline
    @Internal
    private void checkCaller(Class<?> caller, Object object) throws IllegalAccessException {
        if (!((AccessibleObject) (Object) this).override) {
            checkAccess(caller, object);
        }
    }

    private Field_Location located() {
        return offset != 0 || root == null ? this : root;
    }

    @Internal
    private MemberTable table() {
        MemberTable table = ((Class_Members) (Object) clazz).fields;
        if (table == null || table.offsets == null || slot >= table.offsets.length || table.offsets[slot] == 0) {
            throw LeftOut.field(clazz, name);
        }
        if (Recording.takesAll()) {
            Recording.add(MetadataEntries.field(clazz, name));
        }
        return table;
    }
}
