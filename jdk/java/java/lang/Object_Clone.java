package java.lang;

import java.lang.ref.Finalizer_Lazy;
import jdk.internal.vm.annotation.ForceInline;
import jkiln.vm.Build;
import jkiln.vm.Internal;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Inlined, so that the analysis knows each copy to be of its original's class. */
@Patch
class Object_Clone {
    @Replace
    @ForceInline
    @Override
    protected Object clone() throws CloneNotSupportedException {
        if (!(this instanceof Cloneable)) {
            throw notCloneable(this);
        }
        Object copy = Build.copy(this);
        if (!Build.isBuildTime()) {
            Finalizer_Lazy.trackClone(copy);
        }
        return copy;
    }

    @Internal
    private static CloneNotSupportedException notCloneable(Object object) {
        return new CloneNotSupportedException(object.getClass().getName());
    }
}
