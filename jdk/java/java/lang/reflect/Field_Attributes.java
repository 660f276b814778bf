package java.lang.reflect;

import jkiln.vm.Alias;
import jkiln.vm.Computed;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The attribute that the JVM reads on demand. A copy that was made at run time has only its root to go by. */
@Patch
final class Field_Attributes {
    @Alias Field_Attributes root;
    @Computed byte[] typeAnnotations;

    @Replace
    byte[] getTypeAnnotationBytes0() {
        return (root == null ? this : root).typeAnnotations;
    }
}
