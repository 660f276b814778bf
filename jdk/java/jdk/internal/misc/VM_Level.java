package jdk.internal.misc;

import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Patch;

/** Once the JDK has booted, this says so for as long as any initializer could ask. */
@Patch
final class VM_Level {
    @Alias @Benign static int initLevel;
}
