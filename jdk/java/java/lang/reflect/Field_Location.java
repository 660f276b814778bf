package java.lang.reflect;

import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Computed;
import jkiln.vm.Patch;
import jkiln.vm.Unsupported;

/** Where a field is stored. Asking tells the analysis that anything may read or write it. */
@Patch
public final class Field_Location {
    @Alias Field root;
    @Alias Class<?> clazz;
    @Alias String name;
    @Computed private int offset;
    /** The one-element array that holds a static field. */
    @Computed private Object cell;

    private Field_Location() {}

    @Benign
    public long offset() {
        return located().offset;
    }

    @Benign
    public Object staticBase() {
        return located().cell;
    }

    /** A copy that was made at run time has only its root to go by. */
    private Field_Location located() {
        if (offset != 0) {
            return this;
        }
        if (root == null) {
            throw Unsupported.leftOut("The field", clazz.getName() + "." + name);
        }
        return ((Field_Location) (Object) root).located();
    }
}
