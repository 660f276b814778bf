package java.lang;

import java.io.BufferedOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import jkiln.vm.Alias;
import jkiln.vm.Mutable;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.RunTimeState;
import jkiln.vm.SystemCharset;

/** The standard streams are built at build time, and learn their encodings when they first need them. */
@Patch
final class System_Streams {
    private static final int BUFFER_SIZE = 128;

    @Alias @Mutable @RunTimeState static InputStream in;
    @Alias @Mutable @RunTimeState static PrintStream out;
    @Alias @Mutable @RunTimeState static PrintStream err;

    @Replace
    static void setIn0(InputStream stream) {
        in = stream;
    }

    @Replace
    static void setOut0(PrintStream stream) {
        out = stream;
    }

    @Replace
    static void setErr0(PrintStream stream) {
        err = stream;
    }

    /** Boot calls this twice, for {@code out} and then for {@code err}. */
    @Replace
    static PrintStream newPrintStream(OutputStream file, String encoding) {
        int use = out == null ? SystemCharset.OUTPUT : SystemCharset.ERRORS;
        return new PrintStream(new BufferedOutputStream(file, BUFFER_SIZE), true, SystemCharset.deferred(use));
    }
}
