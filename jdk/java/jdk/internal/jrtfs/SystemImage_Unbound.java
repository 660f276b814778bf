package jdk.internal.jrtfs;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** It would look for the running JDK, where {@link InstalledImage} is told which to read. */
@Patch
final class SystemImage_Unbound {
    @Replace("<clinit>")
    static void initialize() {}
}
