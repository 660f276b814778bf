package sun.nio.fs;

import java.nio.charset.Charset;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.SystemCharset;

/** Finds the encoding of file names without looking a charset up by name. */
@Patch
final class Util_Encoding {
    @Alias static Charset jnuEncoding;

    @Replace("<clinit>")
    static void initialize() {
        jnuEncoding = SystemCharset.of(SystemCharset.FILE_NAMES);
    }
}
