package java.lang;

import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Lets the glue name the only mechanism that the runtime has. */
@Patch
final class ProcessImpl$LaunchMechanism_Access {
    @Alias static ProcessImpl$LaunchMechanism_Access POSIX_SPAWN;
}
