package java.lang.reflect;

import jdk.internal.vm.annotation.Stable;
import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Only copies of these leave it, so a linker that runs at build time may read them. */
@Patch
final class Constructor_Types {
    @Alias @Stable Class<?>[] parameterTypes;
    @Alias @Stable Class<?>[] exceptionTypes;
}
