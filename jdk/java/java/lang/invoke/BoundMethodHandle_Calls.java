package java.lang.invoke;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Its initializer would set up the generation of subclasses; the only one is {@link ComposedHandle}. */
@Patch
final class BoundMethodHandle_Calls {
    @Replace("<clinit>")
    static void initialize() {}
}
