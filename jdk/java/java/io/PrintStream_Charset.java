package java.io;

import java.nio.charset.Charset;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.SystemCharset;

/** A standard stream reports the charset of the run, not the stand-in that it was built with. */
@Patch
final class PrintStream_Charset {
    @Alias Charset charset;

    @Replace
    public Charset charset() {
        return charset instanceof SystemCharset system ? system.resolve() : charset;
    }
}
