package java.lang;

import java.nio.charset.Charset;
import jdk.internal.access.JavaIOFileDescriptorAccess;
import jdk.internal.access.SharedSecrets;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.SystemCharset;

/** Needs no helper program, and no look-up of a charset by name, which listing the environment would also reach. */
@Patch
final class ProcessImpl_Run {
    @Alias static JavaIOFileDescriptorAccess fdAccess;
    @Alias static Charset JNU_CHARSET;
    @Alias static ProcessImpl$LaunchMechanism_Access launchMechanism;

    @Replace("<clinit>")
    static void initialize() {
        JNU_CHARSET = SystemCharset.of(SystemCharset.FILE_NAMES);
        fdAccess = SharedSecrets.getJavaIOFileDescriptorAccess();
        launchMechanism = ProcessImpl$LaunchMechanism_Access.POSIX_SPAWN;
    }
}
