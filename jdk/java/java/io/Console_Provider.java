package java.io;

import java.nio.charset.Charset;
import jdk.internal.io.JdkConsoleImpl;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The console is java.base's own. Looking for others would bring JLine into every program that asks for one. */
@Patch
final class Console_Provider {
    @Alias static Charset STDIN_CHARSET;
    @Alias static Charset STDOUT_CHARSET;

    @Alias
    static native boolean isStdinTty();

    @Alias
    static native boolean isStdoutTty();

    @Replace
    static Console instantiateConsole() {
        return isStdinTty() && isStdoutTty() ? new ProxyingConsole(new JdkConsoleImpl(STDIN_CHARSET, STDOUT_CHARSET)) : null;
    }
}
