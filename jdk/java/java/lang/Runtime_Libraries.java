package java.lang;

import jdk.internal.module.ApplicationModules;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The JDK's native libraries are part of the runtime, and there is no JNI for others. */
@Patch
final class Runtime_Libraries {
    @Replace
    void loadLibrary0(Class<?> caller, String name) {
        load0(caller, name);
    }

    @Replace
    void load0(Class<?> caller, String name) {
        if (caller == null || !ApplicationModules.isOfJdk(caller.getModule())) {
            throw new UnsatisfiedLinkError("no " + name + ": a jkiln executable does not support JNI yet");
        }
    }
}
