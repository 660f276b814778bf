package java.lang;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Map;
import jdk.internal.access.JavaIOFileDescriptorAccess;
import jdk.internal.access.SharedSecrets;
import jkiln.vm.Alias;
import jkiln.vm.Internal;
import jkiln.vm.JavaCommand;
import jkiln.vm.Original;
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

    @Replace
    static Process start(String[] command, Map<String, String> environment, String folder, ProcessBuilder.Redirect[] redirects,
            boolean mergesErrors) throws IOException {
        return startProgram(JavaCommand.translate(command), environment, folder, redirects, mergesErrors);
    }

    @Original("start")
    @Internal
    private static native Process startProgram(String[] command, Map<String, String> environment, String folder,
            ProcessBuilder.Redirect[] redirects, boolean mergesErrors) throws IOException;
}
