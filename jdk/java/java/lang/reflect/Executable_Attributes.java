package java.lang.reflect;

import jkiln.vm.Benign;
import jkiln.vm.Computed;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The attributes that the JVM reads on demand. A copy that was made at run time has only its root to go by. */
@Patch
@Benign
final class Executable_Attributes {
    @Computed byte[] typeAnnotations;
    @Computed String[] parameterNames;
    @Computed int[] parameterModifiers;

    private Executable_Attributes original() {
        Object root = ((Executable) (Object) this).getRoot();
        return root == null ? this : (Executable_Attributes) root;
    }

    @Replace
    byte[] getTypeAnnotationBytes0() {
        return original().typeAnnotations;
    }

    @Replace
    Parameter[] getParameters0() {
        String[] names = original().parameterNames;
        if (names == null) {
            return null;
        }
        Parameter[] parameters = new Parameter[names.length];
        for (int i = 0; i < names.length; i++) {
            parameters[i] = new Parameter(names[i], original().parameterModifiers[i], (Executable) (Object) this, i);
        }
        return parameters;
    }
}
