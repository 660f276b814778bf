package java.lang.invoke;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** For a program that calls the factory itself. The frontend links compiled concatenations. */
@Patch
final class StringConcatFactory_Handles {
    /** This is the first strategy that the factory tries. The constants surround the arguments. */
    @Replace
    private static MethodHandle makeSimpleConcat(MethodType type, String[] constants) {
        return new Primitives.Boxed(type, arguments -> {
            StringBuilder text = new StringBuilder();
            for (int i = 0; i < constants.length; i++) {
                text.append(constants[i] == null ? "" : constants[i]).append(i < arguments.length ? arguments[i] : "");
            }
            return text.toString();
        });
    }
}
